# Sod's shock tube: a shock, a contact and a rarefaction from two gases at rest.
mesh:
  box: {cells: [200, 2, 2], min: [0, 0, 0], max: [1, 0.01, 0.01]}
groups:
  left: {cells: "x < 0.5"}
materials:
  air: {eos: ideal_gas, gamma: 1.4}
initial:   # Later entries replace earlier ones.
  - {material: air, density: 0.125, pressure: 0.1}
  - {group: left, material: air, density: 1, pressure: 1}
boundaries:
  - {type: wall}
time: {end: 0.2}
verify:
  solution: riemann
  position: 0.5
  left: {density: 1, pressure: 1}
  right: {density: 0.125, pressure: 0.1}
  limits: {density_l1: 0.0051}
