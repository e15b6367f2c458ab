# Detonation products burst a copper tube, and vent from its open end. They slide along its bore.
# Far from the end, the wall nears Gurney's speed of 1436 m/s. The units are SI.
# Mesh: gmsh -2 open_tube.geo
mesh: {file: open_tube.msh, geometry: axisymmetric}
materials:
  products: {eos: ideal_gas, gamma: 3}
  copper:
    {eos: mie_gruneisen, rho0: 8930, c0: 3940, s: 1.49, gamma0: 2,
     strength: {shear_modulus: 4.5e10, yield_stress: 1e8}}
initial:
  - {material: products, density: 1630, specific_energy: 3e6}
  - {group: tube, material: copper, density: 8930, specific_energy: 0}
boundaries:
  - {type: free}
  - {group: middle, type: wall}
  - {group: bore, type: free}  # Naming faces that touch says that they are in contact.
gauges:
  wall: {follow: [0.015, 0]}
time: {end: 3e-5}
output: {dumps: 6}
