# Sedov's point blast, as LULESH poses it: one octant of a sphere, in a cold gas.
# For another size:  rankine run sedov.yaml --set mesh.box.cells=[45,45,45]
mesh:
  box: {cells: [30, 30, 30], min: [0, 0, 0], max: [1.125, 1.125, 1.125]}
materials:
  gas: {eos: ideal_gas, gamma: 5/3}
initial:
  - {material: gas, density: 1, pressure: 0}
deposit:
  - {at: [0, 0, 0], energy: 616.9915625}   # All of it goes to the corner cell.
boundaries:
  - {type: free}
  - {group: [xmin, ymin, zmin], type: wall}   # The planes of symmetry.
time: {end: 0.01}
output: {dumps: 5}
# The solution takes its centre, energy and gas from the keys above.
verify: {solution: sedov, limits: {density_l1: 0.040}}
