# Right: uniform flow, momentum (1, 0.5) for ever.
mesh: {file: periodic_mixed_links.msh, periodic: true}
materials: {gas: {eos: ideal_gas, gamma: 1.4}}
initial: [{density: 1, pressure: 1, velocity: [1, 0.5]}]
boundaries: [{type: wall}]
time: {end: 0.2}
