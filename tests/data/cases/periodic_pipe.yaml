# Right: uniform flow along the pipe.
mesh: {file: periodic_pipe.msh, periodic: true}
materials: {gas: {eos: ideal_gas, gamma: 1.4}}
initial: [{density: 1, pressure: 1, velocity: [0, 0, 1]}]
boundaries: [{type: wall}]
time: {end: 0.2}
