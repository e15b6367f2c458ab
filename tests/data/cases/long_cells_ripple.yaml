mesh:
  box: {cells: [100, 20], min: [0, 0], max: [1, 0.002]}
materials:
  gas: {eos: ideal_gas, gamma: 1.4}
initial: [{density: "1+1e-3*sin(pi*y/0.0005)", pressure: 1e-4}]
boundaries:
  - {type: wall}
  - {group: xmin, type: velocity, value: [1,0]}
time: {end: 0.5}
