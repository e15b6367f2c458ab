# A gas slides far past the end of a curved wall.
groups:
  x_high: {faces: x > 1 - 1e-9}
  z_low: {faces: z < 1e-9 && y < 0.6}
  z_high: {faces: z > 1 - 1e-9}
mesh:
  box:
    cells: [5, 4, 5]
    min: [0, 0, 0]
    max: [1, 1, 1]
  map: [x, y * (1 + 0.6 * x * (1 - x)), z]
  motion: ale
materials:
  m0: {eos: ideal_gas, gamma: 1.2}
initial:
- material: m0
  density: 1
  pressure: 1
  velocity: [0.526, -1.365, -0.298]
boundaries:
- {type: wall}
- group: x_high
  type: velocity
  value: [-1 * (0.1), 0, 0]
- {group: z_low, type: free}
- {group: z_high, type: free}
deposit:
- at: [1, 0.062, 0.5]
  energy: 0.05
time: {end: 1, max_cycles: 200}
execution: {patch_cells: 4, kernels: fused, forces: stored}
