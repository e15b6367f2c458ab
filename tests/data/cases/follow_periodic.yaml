mesh:
  box:
    cells: [8, 8]
    min: [0, 0]
    max: [1, 1]
  periodic: [x, y]
  motion: eulerian
materials:
  air: {eos: ideal_gas, gamma: 1.4}
initial:
- density: 1
  pressure: 1
  velocity: [1, 0]
boundaries: []
gauges:
  f:
    follow: [0.5, 0.5]
time: {end: 2.2}
