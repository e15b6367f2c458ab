# Noh's implosion: a cold gas falls on an axis, and a shock of infinite strength runs back out.
mesh:
  box: {cells: [50, 50], min: [0, 0], max: [1, 1]}
materials:
  gas: {eos: ideal_gas, gamma: 5/3}
initial:
  - material: gas
    density: 1
    pressure: 0
    # The max keeps the node at the origin from dividing by zero.
    velocity: ["-x / max(sqrt(x^2 + y^2), 1e-30)", "-y / max(sqrt(x^2 + y^2), 1e-30)"]
boundaries:
  - {type: free}
  - {group: [xmin, ymin], type: wall}
time: {end: 0.6}
verify: {solution: noh, limits: {density_l1: 0.046}}
