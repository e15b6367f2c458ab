mesh:
  box:
    cells: [45, 15]
    min: [-1.5, 0]
    max: [1.5, 1]
  map: [x, y + 0.2*exp(-25*x^2)*(1-y)]
materials:
  gas: {eos: ideal_gas, gamma: 1.4}
initial:
- density: 1.4
  pressure: 1
  velocity: [0.3, 0]
boundaries:
- {type: wall}
- group: xmin
  type: inflow
  density: 1.4
  pressure: 1
  velocity: [0.3, 0]
- group: [xmax, ymax]
  type: outflow
gauges:
  g:
    at: [-1.4, 0.5]
  h:
    at: [1.4, 0.5]
  floor: {faces: ymin}
time: {end: 400}
