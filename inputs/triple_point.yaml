# Three states meet at a point. One shock outruns the other, and the shear between them rolls the
# mesh up. There is no exact solution: the test is to reach the end.
mesh:
  box: {cells: [70, 30], min: [0, 0], max: [7, 3]}
groups:
  driver: {cells: "x < 1"}
  lower: {cells: "x > 1 && y < 1.5"}
materials:
  light: {eos: ideal_gas, gamma: 1.5}
  heavy: {eos: ideal_gas, gamma: 1.4}
initial:
  - {material: light, density: 0.125, pressure: 0.1}
  - {group: driver, material: light, density: 1, pressure: 1}
  - {group: lower, material: heavy, density: 1, pressure: 0.1}
boundaries:
  - {type: wall}
time: {end: 5}
output: {dumps: 10}
