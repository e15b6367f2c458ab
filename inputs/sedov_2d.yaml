# A quarter of a cylindrical blast. This energy puts the shock at radius 1 at t = 1.
mesh:
  box: {cells: [60, 60], min: [0, 0], max: [1.2, 1.2]}
materials:
  gas: {eos: ideal_gas, gamma: 1.4}
initial:
  - {material: gas, density: 1, pressure: 0}
deposit:
  - {at: [0, 0], energy: 0.984074/4}
boundaries:
  - {type: wall}
time: {end: 1}
verify: {solution: sedov, limits: {density_l1: 0.050}}
