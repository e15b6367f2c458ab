mesh:
  box: {cells: [64, 64], min: [0, 0], max: [1, 1]}
  motion: eulerian
groups:
  pool: {cells: "x > 0.6"}
  disc: {cells: "(x - 0.3)^2 + (y - 0.5)^2 < 0.15^2"}
materials:
  water: {eos: mie_gruneisen, rho0: 1000, c0: 1480, s: 1.92, gamma0: 0.3, min_pressure: 0}
  air: {eos: ideal_gas, gamma: 5/3}
  copper: {eos: mie_gruneisen, rho0: 8930, c0: 3940, s: 1.49, gamma0: 2}
initial:
  - {material: air, density: 1.2, pressure: 1e5}
  - {group: pool, material: water, density: 1000, pressure: 1e5}
  - {group: disc, material: copper, density: 8930, pressure: 1e5, velocity: [2000, 0]}
boundaries:
  - {type: wall}
time: {end: 2e-4}
