mesh:
  box: {cells: [48, 48], min: [0, 0], max: [1, 1]}
  periodic: [x, y]
  motion: eulerian
groups:
  band: {cells: "cos(2*pi*x) < -0.5"}
materials:
  a: {eos: ideal_gas, gamma: 1.4}
  b: {eos: ideal_gas, gamma: 1.6}
initial:
  - {material: a, density: 1, pressure: 0.1, velocity: [1, 0.5]}
  - {group: band, material: b, density: 2, pressure: 0.1, velocity: [1, 0.5]}
deposit: [{at: [0, 0], energy: 0.2}]
boundaries: []
time: {end: 0.3}
