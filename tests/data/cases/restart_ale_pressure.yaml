mesh:
  box:
    cells: [16, 8]
    min: [0, 0]
    max: [2, 1]
  motion: ale
tables:
  pulse:
    points:
    - [0, 1]
    - [1, 1]
    - [1, 3]
materials:
  air: {eos: ideal_gas, gamma: 1.4}
initial:
- density: 1 + 3 * y
  pressure: 1
  velocity: [0.8*sin(pi*x)*cos(pi*y), -0.8*cos(pi*x)*sin(pi*y)]
boundaries:
- {type: wall}
- {group: xmin, type: pressure, value: pulse(t)}
time: {end: 1.02}
