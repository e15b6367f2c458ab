# A disc of hot gas bursts in a walled box, on a mesh drawn in Gmsh. The physical names in
# exploding_disc.geo are the groups here. Its triangles are split into quadrilaterals as it loads.
mesh:
  file: exploding_disc.msh
materials:
  products: {eos: ideal_gas, gamma: 1.25}
  air: {eos: ideal_gas, gamma: 1.4}
initial:
  - {group: air, material: air, density: 1, pressure: 1}
  - {group: disc, material: products, density: 4, pressure: 20}
boundaries:
  - {group: walls, type: wall}
time: {end: 0.3}
output: {dumps: 10}
