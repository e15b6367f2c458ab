# A piston drives two waves into aluminium. The units are cm, g and µs, so stresses are in Mbar.
# By the jump conditions, the elastic precursor runs at 0.65206 and leaves the density 2.80271.
# The plastic wave runs at 0.55053, and leaves 2.83923.
mesh:
  box: {cells: [200, 1], min: [0, 0], max: [2, 0.01]}
materials:
  aluminium:
    {eos: mie_gruneisen, rho0: 2.79, c0: 0.533, s: 1.34, gamma0: 2,
     strength: {shear_modulus: 0.286, yield_stress: 0.0026}}
initial:
  - {density: 2.79, specific_energy: 0}
boundaries:
  - {type: wall}
  - {group: xmin, type: velocity, value: [0.01, 0]}
time: {end: 2}
