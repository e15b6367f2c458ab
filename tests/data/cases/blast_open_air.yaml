mesh:
  box:
    cells: [40, 40]
    min: [0, 0]
    max: [3, 3]
  geometry: axisymmetric
materials:
  gas: {eos: ideal_gas, gamma: 1.4}
initial:
- {density: 1.2, pressure: 100000.0}
- {group: charge, density: 14, pressure: 15000000.0}
boundaries:
- {type: wall}
- group: [xmax, ymax]
  type: outflow
gauges:
  g:
    at: [2, 0.01]
  h:
    at: [2.8, 0.01]
time: {end: 0.1}
output: {dumps: 10}
groups:
  charge: {cells: x^2+y^2<0.3^2}
