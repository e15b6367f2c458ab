mesh: {file: pipe_of_tets.msh}
materials:
  gas: {eos: ideal_gas, gamma: 1.4}
initial:
- density: 1.4
  pressure: 1
  velocity: [0.5, 0, 0]
boundaries:
- {type: wall}
- group: inlet
  type: inflow
  density: 1.4
  pressure: 1
  velocity: [0.5, 0, 0]
- {group: outlet, type: outflow}
time: {end: 24.0}
gauges:
  g:
    at: [0.3, 0.01, 0.01]
  h:
    at: [3.7, 0.01, 0.01]
