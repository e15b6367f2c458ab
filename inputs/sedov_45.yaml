# The blast of sedov.yaml at LULESH's other usual size, with the tighter limit that goes with it.
mesh:
  box: {cells: [45, 45, 45], min: [0, 0, 0], max: [1.125, 1.125, 1.125]}
materials:
  gas: {eos: ideal_gas, gamma: 5/3}
initial:
  - {material: gas, density: 1, pressure: 0}
deposit:
  - {at: [0, 0, 0], energy: 616.9915625}
boundaries:
  - {type: free}
  - {group: [xmin, ymin, zmin], type: wall}
time: {end: 0.01}
verify: {solution: sedov, limits: {density_l1: 0.029}}
