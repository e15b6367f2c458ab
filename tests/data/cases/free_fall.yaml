mesh:
  box:
    cells: [10, 10]
    min: [0, 0]
    max: [1, 1]
materials:
  water: {eos: stiffened_gas, gamma: 4.4, p_inf: 600000.0}
gravity: [0, -9.81]
initial:
- {density: 1000, pressure: 0}
boundaries:
- {type: free}
time: {end: 2}
