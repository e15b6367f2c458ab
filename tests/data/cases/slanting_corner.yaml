# A rough flow flattens the cells in a corner whose walls are not at right angles.
groups:
  g0: {cells: (x - 0.238)^2 + (y - 0.223)^2 + (z - 0.765)^2 < 0.493^2}
  y_low: {faces: y < 1e-9}
  z_low: {faces: z < 1e-9}
  z_high: {faces: z > 1 - 1e-9 && y < 0.6}
mesh:
  box:
    cells: [2, 6, 6]
    min: [0, 0, 0]
    max: [1, 1, 1]
  map: [x, y * (1 + 0.6 * x * (1 - x)), z]
  motion: ale
materials:
  m0: {eos: ideal_gas, gamma: 1.4}
  m1: {eos: ideal_gas, gamma: 1.4}
initial:
- material: m0
  density: 3
  pressure: 0.1
  velocity: [2 * sin(2*pi*x) * cos(2*pi*y), -2 * cos(2*pi*x) * sin(2*pi*y), 0.6 * sin(2*pi*z)]
- material: m1
  density: 0.2
  pressure: 1
  group: g0
  velocity: [1 * sin(2*pi*x) * cos(2*pi*y), -1 * cos(2*pi*x) * sin(2*pi*y), 0.3 * sin(2*pi*z)]
boundaries:
- {type: wall}
- {group: y_low, type: free}
- {group: z_low, type: pressure, value: 1}
- {group: z_high, type: pressure, value: 1}
deposit:
- at: [0.293, 0.097, 0.876]
  energy: 0.05
time: {end: 1, max_cycles: 200}
execution: {patch_cells: 32, kernels: fused, forces: stored}
