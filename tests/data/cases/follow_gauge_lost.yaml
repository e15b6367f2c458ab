mesh:
  box:
    cells: [7, 12]
    min: [0, 0]
    max: [1, 1]
  motion: auto
groups:
  g1: {cells: (x-0.0714)^2+(y-0.3750)^2<0.391^2}
  g2: {cells: (x-0.6429)^2+(y-0.1250)^2<0.325^2}
materials:
  m0: {eos: ideal_gas, gamma: 3}
  m1: {eos: stiffened_gas, gamma: 4.4, p_inf: 0.5}
initial:
- material: m0
  density: 1
  pressure: 2
  velocity: [1.469, 1.735]
- material: m1
  density: 3
  pressure: 0.1
  group: g1
  velocity: [1.413, -1.748]
- material: m0
  density: 0.2
  pressure: 2
  group: g2
  velocity: [0.495, 1.884]
boundaries:
- {type: wall}
time: {end: 4, max_cycles: 450}
execution: {patch_cells: 16}
gauges:
  a0:
    at: [0.5, 0.5]
  a1:
    at: [0, 0.185]
  f0:
    follow: [0.451, 0]
  f1:
    follow: [0.509, 0]
  f2:
    follow: [1, 0.739]
  w: {faces: xmax}
output: {dumps: 3, history_cycles: 7}
