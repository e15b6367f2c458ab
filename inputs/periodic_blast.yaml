# A blast in a periodic cube, which an Eulerian code on a structured mesh can run too.
mesh:
  box: {cells: [32, 32, 32], min: [-0.5, -0.5, -0.5], max: [0.5, 0.5, 0.5]}
  periodic: [x, y, z]
  motion: eulerian
groups:
  charge: {cells: "x^2 + y^2 + z^2 < 0.1^2"}
materials:
  gas: {eos: ideal_gas, gamma: 5/3}
initial:
  - {density: 1, pressure: 0.1}
  - {group: charge, density: 1, pressure: 10}
boundaries: []
time: {end: 0.5}
