# Large enough to leave a CPU's caches. A GPU needs 128 or more cells along each side.
mesh:
  box: {cells: [80, 80, 80], min: [0, 0, 0], max: [1, 1, 1]}
materials:
  air: {eos: ideal_gas, gamma: 1.4}
initial:
  - {density: 1, pressure: "1 + x*y*z"}
boundaries:
  - {type: wall}
time: {end: 1, max_cycles: 20}
output: {dumps: 0}
