# A piston drives a shock into a gas at rest.
mesh:
  box: {cells: [200, 1], min: [0, 0], max: [1, 0.005]}
materials:
  air: {eos: ideal_gas, gamma: 1.4}
initial:
  - {density: 1, pressure: 1}
boundaries:
  - {type: wall}
  - {group: xmin, type: velocity, value: [1, 0]}
gauges:
  sensor: {at: [0.6, 0.0025]}
time: {end: 0.4}
output: {dumps: 4}
verify:
  solution: piston
  speed: 1
  ahead: {density: 1, pressure: 1}
  limits: {density_l1: 0.01}
