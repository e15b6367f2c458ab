mesh: {file: cylinder_subsonic.msh}
materials:
  gas: {eos: ideal_gas, gamma: 1.4}
initial:
- density: 1.4
  pressure: 1
  velocity: [0.3, 0]
boundaries:
- {type: outflow}
- {group: body, type: wall}
- group: inlet
  type: inflow
  density: 1.4
  pressure: 1
  velocity: [0.3, 0]
gauges:
  g:
    at: [-5, 0]
  h:
    at: [7, 3]
  b: {faces: body}
time: {end: 400}
output: {dumps: 10}
