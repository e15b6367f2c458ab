mesh:
  box:
    cells: [200, 1]
    min: [0, 0]
    max: [1, 0.005]
  motion: eulerian
groups:
  gas: {cells: x > 0.95}
  gas2: {cells: x<0.2}
materials:
  water: {eos: stiffened_gas, gamma: 4.4, p_inf: 6e8}
  air: {eos: ideal_gas, gamma: 1.4}
initial:
- {material: water, density: 1000, pressure: 1e5}
- {group: gas, material: air, density: 1.2, pressure: 1e5}
- {group: gas2, material: air, density: 12, pressure: 1e6}
boundaries:
- {type: wall}
gauges:
  g:
    at: [0.999, 0.001]
time: {end: 0.06}
output: {gauge_cycles: 1}
