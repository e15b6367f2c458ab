# The rod of taylor_anvil_rz.yaml in 3D: one quarter of it, along z. The units are cm, g and µs.
mesh:
  box: {cells: [8, 8, 50], min: [0, 0, 0], max: [1, 1, 3.24]}
  # This takes the square cross-section to a quarter of a circle.
  map: ["0.32 * x * sqrt(1 - y^2/2)", "0.32 * y * sqrt(1 - x^2/2)", z]
materials:
  copper:
    {eos: mie_gruneisen, rho0: 8.93, c0: 0.38154, s: 1.49, gamma0: 2,
     strength: {shear_modulus: 0.43333, yield_stress: 0.004, hardening: 0.001}}
initial:
  - {density: 8.93, specific_energy: 0, velocity: [0, 0, -0.0227]}
boundaries:
  - {type: free}
  - {group: [xmin, ymin, zmin], type: wall}
time: {end: 80}
output: {dumps: 8}
