# Wilkins's flyer plate: 5 mm of aluminium strikes 45 mm at 800 m/s. The units are cm, g and µs.
# By the jump conditions, the peak stress is 0.06636 Mbar. The release from the flyer's back then overtakes the
# shock and weakens it. The gauge follows the free surface, as a laser interferometer would: the elastic
# precursor arrives first, and the plastic shock after it.
mesh:
  box: {cells: [500, 1], min: [0, 0], max: [5, 0.01]}
groups:
  flyer: {cells: "x < 0.5"}
materials:
  aluminium:
    {eos: mie_gruneisen, rho0: 2.785, c0: 0.5328, s: 1.338, gamma0: 2,
     strength: {shear_modulus: 0.276, yield_stress: 0.003}}
initial:
  - {density: 2.785, specific_energy: 0}
  - {group: flyer, density: 2.785, specific_energy: 0, velocity: [0.08, 0]}
boundaries:
  - {type: wall}
  - {group: [xmin, xmax], type: free}
gauges:
  surface: {follow: [5, 0.005]}
time: {end: 9}
output: {dumps: 9}
