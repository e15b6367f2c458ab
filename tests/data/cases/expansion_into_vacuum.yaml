mesh:
  box:
    cells: [100, 100]
    min: [0, 0]
    max: [1, 1]
  geometry: axisymmetric
  motion: eulerian
materials:
  gas: {eos: ideal_gas, gamma: 1.4}
initial:
- {density: 'x^2+y^2<0.04 ? 1 : 1e-8', pressure: 'x^2+y^2<0.04 ? 1 : 1e-9'}
boundaries:
- {type: wall}
- group: [xmax, ymax]
  type: outflow
time: {end: 0.3}
