mesh:
  box: {cells: [200, 1], min: [0, 0], max: [1, 0.005]}
  motion: eulerian
groups:
  shocked: {cells: "x < 0.3"}
  gap: {cells: "x > 0.4 && x < 0.41"}
materials:
  water: {eos: stiffened_gas, gamma: 4.4, p_inf: 6e8}
  air: {eos: ideal_gas, gamma: 1.4}
initial:
  - {material: water, density: 1000, pressure: 1e5}
  - {group: shocked, material: water, density: 1035.5482, pressure: 1e8, velocity: [58.5607, 0]}
  - {group: gap, material: air, density: 1.2, pressure: 1e5}
boundaries:
  - {type: wall}
  - {group: xmin, type: inflow, material: water, density: 1035.5482, pressure: 1e8, velocity: [58.5607, 0]}
gauges:
  behind: {at: [0.6025, 0.0025]}
time: {end: 3.6e-4}
