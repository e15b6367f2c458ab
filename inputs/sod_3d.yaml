# Sod's shock tube on a thick mesh of flattened cells. The flow must stay one-dimensional.
mesh:
  box: {cells: [100, 15, 15], min: [0, 0, 0], max: [1, 0.3, 0.3]}
groups:
  left: {cells: "x < 0.5"}
materials:
  air: {eos: ideal_gas, gamma: 1.4}
initial:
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
  limits: {density_l1: 0.01}   # About twice that of sod.yaml, for half of the cells along x.
