mesh:
  box:
    cells: [5, 3, 8]
    min: [0, 0, 0]
    max: [1, 1, 1]
  motion: eulerian
  periodic: [y, z]
groups:
  g1: {cells: (x-0.7000)^2+(y-0.1667)^2+(z-0.0625)^2<0.36^2}
  g2: {cells: (x-0.1000)^2+(y-0.5000)^2+(z-0.8125)^2<0.271^2}
  g3: {cells: (x-0.3000)^2+(y-0.5000)^2+(z-0.1875)^2<0.301^2}
  g4: {cells: (x-0.3000)^2+(y-0.1667)^2+(z-0.3125)^2<0.278^2}
materials:
  m0: {eos: stiffened_gas, gamma: 4.4, p_inf: 0.5}
  m1: {eos: stiffened_gas, gamma: 4.4, p_inf: 0.5}
  m2: {eos: ideal_gas, gamma: 3}
  m3: {eos: ideal_gas, gamma: 1.667}
initial:
- material: m0
  density: 0.2
  pressure: 2
  velocity: [0, 0, 0]
- material: m1
  density: 1
  pressure: 1
  group: g1
  velocity: [0, 1*sin(2*pi*x), 0]
- material: m2
  density: 3
  pressure: 2
  group: g2
  velocity: [1*sin(2*pi*x)*cos(2*pi*y), -1*cos(2*pi*x)*sin(2*pi*y), 1*.3*sin(2*pi*z)]
- material: m3
  density: 3
  pressure: 1
  group: g3
  velocity: [0, 0, 0]
- material: m0
  density: 1
  pressure: 2
  group: g4
  velocity: [0.624, 0.568, 0.6]
boundaries:
- {type: wall}
- group: xmin
  type: inflow
  material: m0
  density: 0.2
  pressure: 2
  velocity: [2, 0, 0]
deposit:
- at: [0.62, 0, 0.5]
  energy: 0.05
time: {end: 2, max_cycles: 300}
execution: {patch_cells: 32, kernels: plain}
gauges:
  a0:
    at: [1, 0.5, 0.5]
  a1:
    at: [1, 1, 0]
  f0:
    follow: [0.834, 0.5, 0]
  f1:
    follow: [0, 0.071, 1]
  f2:
    follow: [1, 0.212, 0.601]
  w: {faces: xmin}
output: {dumps: 1, history_cycles: 1}
