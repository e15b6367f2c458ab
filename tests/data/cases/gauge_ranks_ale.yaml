mesh:
  box:
    cells: [2, 7, 3]
    min: [0, 0, 0]
    max: [1, 1, 1]
  motion: auto
groups:
  g1: {cells: (x-0.7500)^2+(y-0.6429)^2+(z-0.1667)^2<0.355^2}
  g2: {cells: (x-0.7500)^2+(y-0.5000)^2+(z-0.5000)^2<0.445^2}
  g3: {cells: (x-0.2500)^2+(y-0.2143)^2+(z-0.5000)^2<0.333^2}
  g4: {cells: (x-0.7500)^2+(y-0.5000)^2+(z-0.1667)^2<0.346^2}
materials:
  m0: {eos: ideal_gas, gamma: 1.2}
  m1: {eos: ideal_gas, gamma: 3}
  m2: {eos: stiffened_gas, gamma: 4.4, p_inf: 0.5}
  m3: {eos: ideal_gas, gamma: 1.4}
initial:
- material: m0
  density: 1
  pressure: 2
  velocity: [2*sin(2*pi*x)*cos(2*pi*y), -2*cos(2*pi*x)*sin(2*pi*y), 2*.3*sin(2*pi*z)]
- material: m1
  density: 3
  pressure: 1
  group: g1
  velocity: [0, 2*sin(2*pi*x), 0]
- material: m2
  density: 1
  pressure: 2
  group: g2
  velocity: [2*sin(2*pi*x)*cos(2*pi*y), -2*cos(2*pi*x)*sin(2*pi*y), 2*.3*sin(2*pi*z)]
- material: m3
  density: 1
  pressure: 1
  group: g3
  velocity: [0, 0, 0]
- material: m0
  density: 1
  pressure: 0.1
  group: g4
  velocity: [-1.797, 0.523, 1.224]
boundaries:
- {type: wall}
- {group: xmin, type: pressure, value: 1+.3*sin(5*t)*y}
- {group: xmax, type: free}
deposit:
- at: [0.5, 0.37, 0.37]
  energy: 0.05
time: {end: 1, max_cycles: 150}
execution: {patch_cells: 8}
gauges:
  a0:
    at: [0.473, 0, 0.502]
  a1:
    at: [0, 1, 0.11]
  f0:
    follow: [0, 0.679, 0.5]
  f1:
    follow: [0.5, 0.966, 1]
  f2:
    follow: [0, 0.5, 0.5]
  w: {faces: zmax}
output: {dumps: 3, history_cycles: 1}
