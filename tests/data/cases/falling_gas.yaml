mesh: {box: {cells: [16, 16], min: [0, 0], max: [1, 1]}, periodic: [x, y], map: ["x + 0.03*sin(2*pi*x)*sin(2*pi*y)", "y + 0.03*sin(2*pi*x)*sin(2*pi*y)"]}
materials: {air: {eos: ideal_gas, gamma: 1.4}}
gravity: [0, -1]
initial: [{density: 1, pressure: 1}]
boundaries: []
time: {end: 10}
output: {dumps: 4}
