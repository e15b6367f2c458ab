# Woodward and Colella's double Mach reflection: a Mach 10 shock meets a wall at 60 degrees.
# The far field along the top is the exact incident shock, which is at x = 3.05 there at t = 0.2.
mesh:
  box: {cells: [240, 60], min: [0, 0], max: [4, 1]}
groups:
  shocked: {cells: "x < 1/6 + y/sqrt(3)"}
  wedge: {faces: "y < 1e-6 && x > 1/6"}
materials:
  gas: {eos: ideal_gas, gamma: 1.4}
initial:
  - {density: 1.4, pressure: 1}
  - {group: shocked, density: 8, pressure: 116.5, velocity: [8.25*sqrt(3)/2, -4.125]}
boundaries:
  - {type: outflow}
  - {group: wedge, type: wall}
  - group: [xmin, ymax]
    type: far_field
    density: "x < 1/6 + (y + 20*t)/sqrt(3) ? 8 : 1.4"
    pressure: "x < 1/6 + (y + 20*t)/sqrt(3) ? 116.5 : 1"
    velocity:
      - "x < 1/6 + (y + 20*t)/sqrt(3) ? 8.25*sqrt(3)/2 : 0"
      - "x < 1/6 + (y + 20*t)/sqrt(3) ? -4.125 : 0"
time: {end: 0.2}
output: {dumps: 8}
