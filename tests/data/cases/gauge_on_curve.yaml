mesh:
  box:
    cells: [4, 32]
    min: [1, 0]
    max: [2, 1]
  geometry: axisymmetric
  map: [x*sin(pi*y), -x*cos(pi*y)]
materials:
  air: {eos: ideal_gas, gamma: 1.4}
initial:
- {density: 1, pressure: 1}
boundaries:
- {type: wall}
gauges:
  skin:
    at: [2*sin(1), 2*cos(1)]
time: {end: 0.1}
