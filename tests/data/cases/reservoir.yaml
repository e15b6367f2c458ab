mesh:
  box:
    cells: [100, 1]
    min: [0, 0]
    max: [1, 0.01]
materials:
  gas: {eos: ideal_gas, gamma: 1.4}
initial:
- {density: 1, pressure: 1}
boundaries:
- {type: wall}
- group: xmin
  type: inflow
  density: 5
  pressure: 5
  velocity: [0.1, 0]
- {group: xmax, type: outflow}
time: {end: 0.4}
