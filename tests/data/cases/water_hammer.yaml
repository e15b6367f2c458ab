mesh:
  box:
    cells: [4, 200]
    min: [0, 0]
    max: [0.1, 100]
  geometry: axisymmetric
materials:
  water: {eos: stiffened_gas, gamma: 4.4, p_inf: 5e8}
initial:
- density: 1000
  pressure: 2e6
  velocity: [0, 1]
boundaries:
- {type: wall}
- {group: ymin, type: pressure, value: 2e6}
gauges:
  g:
    at: [0.01, 99.9]
  m:
    at: [0.01, 50]
time: {end: 0.6}
