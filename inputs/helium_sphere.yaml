# Haas and Sturtevant's experiment: a Mach 1.25 shock in air hits a sphere of helium, of radius 22.5 mm.
# The helium holds 28% of air by mass. The units are SI. x is the radius, and the shock runs along the axis, y.
# A jet of air pierces the sphere along the axis, and the helium rolls up into a vortex ring.
mesh:
  box: {cells: [44, 250], min: [0, 0], max: [0.0445, 0.25]}
  geometry: axisymmetric
  motion: eulerian
groups:
  shocked: {cells: "y < 0.07"}
  sphere: {cells: "x^2 + (y - 0.1)^2 < 0.0225^2"}
materials:
  air: {eos: ideal_gas, gamma: 1.4}
  helium: {eos: ideal_gas, gamma: 1.648}
initial:
  - {material: air, density: 1.204, pressure: 101325}
  - {group: shocked, material: air, density: 1.72, pressure: 167820, velocity: [0, 128.7]}
  - {group: sphere, material: helium, density: 0.219, pressure: 101325}
boundaries:
  - {type: wall}
  - {group: ymin, type: inflow, material: air, density: 1.72, pressure: 167820, velocity: [0, 128.7]}
  - {group: ymax, type: outflow}
time: {end: 4e-4}
output: {dumps: 8}
