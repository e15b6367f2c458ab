mesh:
  box:
    cells: [9, 3]
    min: [0, 0]
    max: [1, 1]
  motion: auto
groups:
  g1: {cells: (x-0.0556)^2+(y-0.1667)^2<0.391^2}
  g2: {cells: (x-0.3889)^2+(y-0.1667)^2<0.319^2}
materials:
  m0: {eos: ideal_gas, gamma: 3}
  m1: {eos: mie_gruneisen, rho0: 1, c0: 2, s: 1.3, gamma0: 1.5}
initial:
- material: m0
  density: 1
  pressure: 2
  velocity: [1*sin(2*pi*x)*cos(2*pi*y), -1*cos(2*pi*x)*sin(2*pi*y)]
- material: m1
  density: 1
  pressure: 1
  group: g1
  velocity: [-0.033, 0.101]
- material: m0
  density: 0.2
  pressure: 0.1
  group: g2
  velocity: [1*sin(2*pi*x)*cos(2*pi*y), -1*cos(2*pi*x)*sin(2*pi*y)]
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
- {group: ymax, type: pressure, value: 1+tb(t)}
gravity: [-0.429, 0.785]
time: {end: 2, max_cycles: 150}
execution: {patch_cells: 32, forces: recomputed}
gauges:
  a0:
    at: [0.872, 0.739]
  a1:
    at: [0.5, 0.284]
  f0:
    follow: [0.537, 0.5]
  f1:
    follow: [0.114, 1]
  f2:
    follow: [0.983, 0.219]
  w: {faces: xmin}
output: {dumps: 3, history_cycles: 7}
