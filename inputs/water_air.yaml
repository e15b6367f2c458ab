# Water at 1 GPa against compressed air, in SI units. Each cell keeps one material, so the
# interface stays sharp.
mesh:
  box: {cells: [400, 1], min: [0, 0], max: [1, 0.0025]}
groups:
  liquid: {cells: "x < 0.7"}
materials:
  water: {eos: stiffened_gas, gamma: 4.4, p_inf: 6e8}
  air: {eos: ideal_gas, gamma: 1.4}
initial:
  - &air {material: air, density: 50, pressure: 1e5}
  - {group: liquid, material: water, density: 1000, pressure: 1e9}
boundaries:
  - {type: wall}
time: {end: 2.2e-4}
verify:
  solution: riemann
  position: 0.7
  left: {material: water, density: 1000, pressure: 1e9}
  right: *air
  limits: {density_l1: 0.002, velocity_l1: 0.02}
