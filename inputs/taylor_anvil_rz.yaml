# Taylor's anvil test: a copper rod strikes a rigid wall at 227 m/s. The units are cm, g and µs.
# Other codes end with a length of 21.4 to 21.7 mm, and a radius of 7.0 to 7.3 mm at the foot.
mesh:
  box: {cells: [10, 50], min: [0, 0], max: [0.32, 3.24]}
  geometry: axisymmetric
materials:
  copper:
    {eos: mie_gruneisen, rho0: 8.93, c0: 0.38154, s: 1.49, gamma0: 2,
     strength: {shear_modulus: 0.43333, yield_stress: 0.004, hardening: 0.001}}
initial:
  - {density: 8.93, specific_energy: 0, velocity: [0, -0.0227]}
boundaries:
  - {type: free}
  - {group: ymin, type: wall}
gauges:
  wall: {faces: ymin}
  foot: {follow: [0.32, 0]}
  top: {follow: [0, 3.24]}
time: {end: 80}
output: {dumps: 8, gauge_cycles: 10}
