# The checkpoint beside this deck was written by release 4dc9e31, in cycle 40.
mesh: {box: {cells: [24, 3], min: [0, 0], max: [1, 0.125]}, periodic: [y]}
materials: {air: {eos: ideal_gas, gamma: 1.4}, argon: {eos: ideal_gas, gamma: 5/3}}
initial: [{material: air, density: 1, pressure: 2, velocity: [0.5, 0.4]}]
boundaries:
  - {group: xmin, type: inflow, material: argon, density: 2, pressure: 2, velocity: [0.5, 0.4]}
  - {group: xmax, type: outflow}
gauges: {fixed: {at: [0.1, 0.05]}, moving: {follow: [0.3, 0.05]}, end: {faces: xmax}}
time: {end: 10, max_cycles: 40}
