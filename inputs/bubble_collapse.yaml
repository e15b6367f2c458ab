# A bubble of air at 1 MPa, of radius 1 m, collapses in water at 10 MPa and rebounds. The water starts
# with the pressure of Rayleigh's incompressible flow. A spherical Lagrangian run of 408 cells gives a
# least radius of 0.322 m, at 10.85 ms. The cells grow away from the bubble, up to walls 30 m out.
mesh:
  box: {cells: [48, 48], min: [0, 0], max: [1, 1]}
  map: ["3*x + 27*max(0, 2*x - 0.8)^3/1.728", "3*y + 27*max(0, 2*y - 0.8)^3/1.728"]
  geometry: axisymmetric
  motion: eulerian
groups:
  bubble: {cells: "x^2 + y^2 < 1"}
materials:
  water: {eos: stiffened_gas, gamma: 4.4, p_inf: 6e8}
  air: {eos: ideal_gas, gamma: 1.4}
initial:
  - {material: water, density: 1000, pressure: "1e7 - 9e6/max(1, sqrt(x^2 + y^2))"}
  - {group: bubble, material: air, density: 10, pressure: 1e6}
boundaries:
  - {type: wall}
gauges:
  centre: {at: [0.01, 0.01]}
time: {end: 0.02}
output: {dumps: 50}
