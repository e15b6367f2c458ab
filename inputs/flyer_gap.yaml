# A copper flyer crosses a gap at 500 m/s, and strikes a copper target at 0.2 µs. By the jump
# conditions, the pressure is 9.63 GPa. The target then flies off, and leaves the flyer at rest.
# The units are SI. Mesh: gmsh -2 flyer_gap.geo
mesh: {file: flyer_gap.msh}
materials:
  copper: {eos: mie_gruneisen, rho0: 8930, c0: 3940, s: 1.49, gamma0: 2}
initial:
  - {density: 8930, specific_energy: 0}
  - {group: flyer, density: 8930, specific_energy: 0, velocity: [500, 0]}
boundaries:
  - {type: free}
  - {group: sides, type: wall}
gauges:
  inside: {follow: [1e-3, 5e-5]}
  surface: {follow: [4e-3, 5e-5]}
time: {end: 3e-6}
output: {dumps: 6}
