mesh: {box: {cells: [24, 40], min: [0, 0], max: [2.4, 4]}, motion: lagrangian}
groups: {block: {cells: "abs(x-1.2) < 0.4 && abs(y-2.8) < 0.4"}}
materials: {air: {eos: ideal_gas, gamma: 1.4}, water: {eos: stiffened_gas, gamma: 4.4, p_inf: 6e5}}
gravity: [0, -9.81]
initial:
  - {material: air, density: 0.1, pressure: 300}
  - {group: block, material: water, density: 1000, pressure: 300}
boundaries: [{type: wall}]
time: {end: 0.25}
