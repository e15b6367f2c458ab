mesh: {box: {cells: [50, 1], min: [0, 0], max: [1, 0.02]}, motion: eulerian, periodic: [x]}
groups: {slab: {cells: "abs(x - 0.5) < 0.2"}}
materials:
  water: {eos: mie_gruneisen, rho0: 1000, c0: 1480, s: 1.92, gamma0: 0.1}
  copper: {eos: mie_gruneisen, rho0: 8930, c0: 3940, s: 1.49, gamma0: 2.0}
initial:
  - {material: water, density: 1000, specific_energy: 0, velocity: [100, 0]}
  - {group: slab, material: copper, density: 8930, specific_energy: 0, velocity: [100, 0]}
boundaries: [{type: wall}]
time: {end: 6e-5}
