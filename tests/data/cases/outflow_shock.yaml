mesh:
  box: {cells: [100, 1], min: [0, 0], max: [1, 0.01]}
groups:
  shocked: {cells: "x < 0.3"}
materials:
  air: {eos: ideal_gas, gamma: 1.4}
initial:
  - {density: 1, pressure: 1/1.4}
  - {group: shocked, density: 1.376364, pressure: 1.121286, velocity: [0.333607, 0]}
boundaries:
  - {type: wall}
  - {group: xmin, type: inflow, density: 1.376364, pressure: 1.121286, velocity: [0.333607, 0]}
  - {group: xmax, type: outflow}
time: {end: 1.2}
