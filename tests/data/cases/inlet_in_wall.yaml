mesh: {box: {cells: [16, 32], min: [0, 0], max: [1, 2]}}
groups: {nozzle: {faces: "y < 1e-6 && abs(x - 0.5) < 0.125"}}
materials: {air: {eos: ideal_gas, gamma: 1.4}}
initial: [{density: 1.4, pressure: 1}]
boundaries: [{type: wall}, {group: nozzle, type: inflow, density: 1.4, pressure: 1, velocity: [0, 3]}]
time: {end: 0.2}
