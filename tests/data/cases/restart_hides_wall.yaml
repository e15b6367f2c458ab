mesh:
  box:
    cells: [17, 17]
    min: [0, 0]
    max: [1, 1]
  motion: lagrangian
  geometry: axisymmetric
groups:
  g1: {cells: (x-0.6765)^2+(y-0.3235)^2<0.376^2}
  g2: {cells: (x-0.0294)^2+(y-0.2647)^2<0.355^2}
materials:
  m0: {eos: ideal_gas, gamma: 1.2}
  m1: {eos: ideal_gas, gamma: 1.4}
initial:
- material: m0
  density: 0.2
  pressure: 1
  velocity: [0, 0]
- material: m1
  density: 1
  pressure: 1
  group: g1
  velocity: [0, 1*sin(2*pi*x)]
- material: m0
  density: 1
  pressure: 1
  group: g2
  velocity: [1*sin(2*pi*x)*cos(2*pi*y), -1*cos(2*pi*x)*sin(2*pi*y)]
boundaries:
- {type: wall}
time: {end: 4, max_cycles: 450}
execution: {patch_cells: 128, forces: recomputed}
gauges:
  a0:
    at: [0, 0]
  a1:
    at: [0, 0.5]
  f0:
    follow: [1, 1]
  f1:
    follow: [1, 0]
  f2:
    follow: [0.843, 0.299]
  w: {faces: ymax}
output: {dumps: 3, history_cycles: 1}
