# Sedov's spherical blast on an axisymmetric mesh: x is the radius, and y is the axis.
# The mesh is the upper half of the sphere. This energy puts the shock at radius 1 at t = 1.
mesh:
  box: {cells: [60, 60], min: [0, 0], max: [1.2, 1.2]}
  geometry: axisymmetric
materials:
  gas: {eos: ideal_gas, gamma: 1.4}
initial:
  - {material: gas, density: 1, pressure: 0}
deposit:
  - {at: [0, 0], energy: 0.851072/2}   # It is that of the whole revolution.
boundaries:
  - {type: wall}
time: {end: 1}
verify: {solution: sedov, limits: {density_l1: 0.046}}
