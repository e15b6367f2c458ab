# The Rayleigh-Taylor instability: a heavy gas lies on a light one. This is half of a wavelength.
# Linear theory gives the growth rate sqrt(g k/3) = 1.447. From about t = 5, a spike falls and a bubble rises.
mesh:
  box: {cells: [32, 128], min: [0, -1], max: [0.5, 1]}
  motion: eulerian
groups:
  above: {cells: "y > 0"}
materials:
  light: {eos: ideal_gas, gamma: 1.4}
  heavy: {eos: ideal_gas, gamma: 1.4}
gravity: [0, -1]
initial:
  - material: light
    density: 1
    pressure: 100 - y
    velocity: ["-1e-3 * sin(2*pi*x) * exp(2*pi*y)", "1e-3 * cos(2*pi*x) * exp(2*pi*y)"]
  - group: above
    material: heavy
    density: 2
    pressure: 100 - 2*y
    velocity: ["1e-3 * sin(2*pi*x) * exp(-2*pi*y)", "1e-3 * cos(2*pi*x) * exp(-2*pi*y)"]
boundaries:
  - {type: wall}
time: {end: 6}
output: {dumps: 12}
