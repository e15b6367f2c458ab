# The checkpoint beside this deck was written by release 4dc9e31, in cycle 40.
mesh: {box: {cells: [10, 6], min: [0, 0], max: [1, 0.6]}, motion: ale}
groups: {heavy: {cells: "x + y > 0.8"}}
materials: {air: {eos: ideal_gas, gamma: 1.4}, argon: {eos: ideal_gas, gamma: 5/3}}
initial:
  - {material: air, density: 1, pressure: 2, velocity: &turn ["sin(pi*x)*cos(pi*y/0.6)", "-0.6*cos(pi*x)*sin(pi*y/0.6)"]}
  - {group: heavy, material: argon, density: 2, pressure: 2, velocity: *turn}
tables: {pulse: {points: [[0, 2], [0.5, 2.2], [2, 2]]}}
boundaries: [{type: wall}, {group: xmin, type: pressure, value: pulse(t)}]
gauges: {fixed: {at: [0.62, 0.33]}, moving: {follow: [0.4, 0.2]}, end: {faces: xmax}}
time: {end: 10, max_cycles: 40}
