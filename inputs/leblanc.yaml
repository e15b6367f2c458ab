# LeBlanc's shock tube: pressures a billion to one, and an expansion almost into vacuum.
mesh:
  box: {cells: [360, 1], min: [0, 0], max: [9, 0.025]}
groups:
  left: {cells: "x < 3"}
materials:
  gas: {eos: ideal_gas, gamma: 5/3}
initial:
  - &thin {material: gas, density: 1e-3, specific_energy: 1e-7}
  - {group: left, material: gas, density: 1, specific_energy: 0.1}
boundaries:
  - {type: wall}
time: {end: 6}
verify:
  solution: riemann
  position: 3
  left: {density: 1, specific_energy: 0.1}
  right: *thin
  limits: {density_l1: 0.006}
