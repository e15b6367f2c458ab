# The checkpoint beside this deck was written by release 4dc9e31, in cycle 40.
mesh: {box: {cells: [4, 10], min: [0, 0], max: [0.4, 1]}, geometry: axisymmetric}
materials:
  copper:
    {eos: mie_gruneisen, rho0: 8.93, c0: 0.394, s: 1.49, gamma0: 2,
     strength: {shear_modulus: 0.45, yield_stress: 0.004, hardening: 0.001}}
initial: [{density: 8.93, specific_energy: 0, velocity: [0, -0.02]}]
tables: {load: {points: [[0, 0], [20, 0.001]]}}
boundaries: [{type: free}, {group: ymin, type: wall}, {group: ymax, type: pressure, value: load(t)}]
gauges: {fixed: {at: [0.12, 0.33]}, moving: {follow: [0.2, 0.8]}, end: {faces: ymin}}
time: {end: 100, max_cycles: 40}
