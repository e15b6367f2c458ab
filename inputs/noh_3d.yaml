# Noh's implosion on a point. The exact density behind the shock is 64.
mesh:
  box: {cells: [30, 30, 30], min: [0, 0, 0], max: [1, 1, 1]}
materials:
  gas: {eos: ideal_gas, gamma: 5/3}
initial:
  - material: gas
    density: 1
    pressure: 0
    velocity:   # The max keeps the node at the origin from dividing by zero.
      - "-x / max(sqrt(x^2 + y^2 + z^2), 1e-30)"
      - "-y / max(sqrt(x^2 + y^2 + z^2), 1e-30)"
      - "-z / max(sqrt(x^2 + y^2 + z^2), 1e-30)"
boundaries:
  - {type: free}
  - {group: [xmin, ymin, zmin], type: wall}
time: {end: 0.6}
verify: {solution: noh, limits: {density_l1: 0.066}}
