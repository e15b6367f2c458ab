# Right: the plate slows the gas, so momentum_x falls below 1.
mesh: {file: periodic_part_of_side.msh, periodic: true}
materials: {gas: {eos: ideal_gas, gamma: 1.4}}
initial: [{density: 1, pressure: 1, velocity: [1, 0]}]
boundaries: [{type: wall}]
time: {end: 0.2}
