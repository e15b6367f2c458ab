mesh:
  box:
    cells: [17, 23]
    min: [0, 0]
    max: [1, 1]
  motion: ale
  geometry: axisymmetric
  periodic: [y]
groups:
  g1: {cells: (x-0.1471)^2+(y-0.8478)^2<0.332^2}
  g2: {cells: (x-0.6176)^2+(y-0.1522)^2<0.332^2}
materials:
  m0: {eos: mie_gruneisen, rho0: 1, c0: 2, s: 1.3, gamma0: 1.5}
  m1: {eos: ideal_gas, gamma: 1.2}
initial:
- material: m0
  density: 1
  pressure: 1
  velocity: [-0.578, 0.696]
- material: m1
  density: 0.2
  pressure: 0.1
  group: g1
  velocity: [-0.359, -0.287]
- material: m0
  density: 1
  pressure: 0.1
  group: g2
  velocity: [0, 1*sin(2*pi*x)]
tables:
  tb:
    points:
    - [0, 0]
    - [0.1, 1]
    - [0.3, 1]
    - [0.3, 0.2]
    - [0.7, 0.5]
boundaries:
- {type: wall}
time: {end: 2, max_cycles: 450}
execution: {patch_cells: 1}
gauges:
  a0:
    at: [0, 0.25]
  a1:
    at: [0.414, 0]
  f0:
    follow: [0.5, 0.029]
  f1:
    follow: [0.658, 0]
  f2:
    follow: [0, 0.5]
  w: {faces: xmax}
output: {dumps: 3, history_cycles: 7}
