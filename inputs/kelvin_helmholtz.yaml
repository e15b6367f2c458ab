# The Kelvin-Helmholtz instability of two smooth shear layers, in a box that is periodic along both axes.
# Each layer is u = U tanh(y/d), with d = 0.035. The wave has k d = 0.44, the fastest growing one, for which
# Michalke's incompressible theory gives the rate 0.1897 U/d = 2.71. The layers then roll up.
mesh:
  box: {cells: [64, 128], min: [0, 0], max: [0.5, 1]}
  motion: eulerian
  periodic: [x, y]
groups:
  middle: {cells: "abs(y - 0.5) < 0.25"}
materials:   # They are the same gas, and only mark the two streams.
  outer: {eos: ideal_gas, gamma: 1.4}
  inner: {eos: ideal_gas, gamma: 1.4}
initial:
  - &stream
    material: outer
    density: 1
    pressure: 10
    velocity:
      - 0.5 * tanh((0.25 - abs(y - 0.5)) / 0.035)
      - 1e-3 * sin(4*pi*x) * exp(-((0.25 - abs(y - 0.5)) / 0.07)^2)
  - {<<: *stream, group: middle, material: inner}
boundaries: []
time: {end: 3}
output: {dumps: 12}
