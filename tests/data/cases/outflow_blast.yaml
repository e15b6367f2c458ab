mesh:
  box: {cells: [32, 32], min: [0, 0], max: [1, 1]}
materials:
  air: {eos: ideal_gas, gamma: 1.4}
initial:
  - {density: 1, pressure: "x^2 + y^2 < 0.04 ? 10/1.4 : 1/1.4"}
boundaries:
  - {type: wall}
  - {group: [xmax, ymax], type: outflow}
time: {end: 4}
