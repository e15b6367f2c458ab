# Noh's spherical implosion on an axisymmetric mesh: x is the radius, and y is the axis.
# The density behind the shock should be 64.
mesh:
  box: {cells: [50, 50], min: [0, 0], max: [1, 1]}
  geometry: axisymmetric
materials:
  gas: {eos: ideal_gas, gamma: 5/3}
initial:
  - material: gas
    density: 1
    pressure: 0
    velocity: ["-x / max(sqrt(x^2 + y^2), 1e-30)", "-y / max(sqrt(x^2 + y^2), 1e-30)"]
boundaries:   # The axis needs no entry.
  - {type: free}
  - {group: ymin, type: wall}
time: {end: 0.6}
verify: {solution: noh, limits: {density_l1: 0.066}}
