mesh:
  box:
    cells: [1, 12]
    min: [0, 0]
    max: [1, 1]
  motion: auto
  refine: 1
groups:
  g1: {cells: (x-0.5000)^2+(y-0.9583)^2<0.335^2}
  g2: {cells: (x-0.5000)^2+(y-0.4583)^2<0.419^2}
  g3: {cells: (x-0.5000)^2+(y-0.8750)^2<0.374^2}
materials:
  m0: {eos: ideal_gas, gamma: 1.2}
  m1: {eos: ideal_gas, gamma: 1.4}
  m2: {eos: ideal_gas, gamma: 1.2}
initial:
- material: m0
  density: 3
  pressure: 1
  velocity: [0, 0]
- material: m1
  density: 1
  pressure: 1
  group: g1
  velocity: [0.914, -0.327]
- material: m2
  density: 1
  pressure: 0.1
  group: g2
  velocity: [0, 0]
- material: m0
  density: 1
  pressure: 1
  group: g3
  velocity: [1*sin(2*pi*x)*cos(2*pi*y), -1*cos(2*pi*x)*sin(2*pi*y)]
boundaries:
- {type: wall}
time: {end: 2, max_cycles: 300}
execution: {patch_cells: 16}
gauges:
  a0:
    at: [1, 0.534]
  a1:
    at: [0.5, 0]
  f0:
    follow: [0.229, 0.066]
  f1:
    follow: [0.315, 0.396]
  f2:
    follow: [0.5, 0.539]
  w: {faces: ymax}
output: {dumps: 3, history_cycles: 1}
