mesh: {box: {cells: [400, 1], min: [0, 0], max: [1, 0.0025]}, motion: eulerian}
groups: {l: {cells: "x<0.3"}}
materials: {gas: {eos: ideal_gas, gamma: 5/3}}
initial: [{density: 1e-12, pressure: 0.6e-12}, {group: l, density: 1, pressure: 0.6}]
boundaries: [{type: wall}]
time: {end: 0.15}
verify: {solution: riemann, position: 0.3, left: {density: 1, pressure: 0.6}, right: {density: 1e-12, pressure: 0.6e-12}}
