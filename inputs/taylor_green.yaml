# The Taylor-Green vortex, held steady by a source of energy. The flow is smooth, so the error
# falls with the square of the cell size: try --set mesh.refine=1.
mesh:
  box: {cells: [32, 32], min: [0, 0], max: [1, 1]}
materials:
  gas: {eos: ideal_gas, gamma: 5/3}
initial:
  - material: gas
    density: 1
    pressure: "1 + (cos(2*pi*x) + cos(2*pi*y)) / 4"
    velocity: ["sin(pi*x) * cos(pi*y)", "-cos(pi*x) * sin(pi*y)"]
source: taylor_green
boundaries:
  - {type: wall}
time: {end: 0.5}
verify: {solution: taylor_green, limits: {velocity_l1: 0.01}}
