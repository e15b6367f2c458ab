# A 10 mm copper plate strikes a rigid wall at 500 m/s, in SI units. That is also one half of two
# plates meeting at 1 km/s. The shock should run at c0 + s u = 4685 m/s, with 20.9 GPa behind it.
mesh:
  box: {cells: [200, 1], min: [0, 0], max: [0.01, 5e-5]}
materials:
  copper: {eos: mie_gruneisen, rho0: 8930, c0: 3940, s: 1.49, gamma0: 2.0}
initial:
  - {material: copper, density: 8930, specific_energy: 0, velocity: [-500, 0]}
boundaries:
  - {type: wall}
  - {group: xmax, type: free}
time: {end: 1.5e-6}   # Before the shock reaches the free side.
verify:
  solution: piston   # To the plate, the wall is a piston.
  speed: 0
  ahead: {density: 8930, specific_energy: 0, velocity: -500}
  limits: {density_l1: 0.002, pressure_l1: 0.02}
