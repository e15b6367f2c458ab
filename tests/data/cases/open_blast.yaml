mesh: {box: {cells: [50, 50], min: [0, 0], max: [1, 1]}, geometry: axisymmetric}
materials: {air: {eos: ideal_gas, gamma: 1.4}}
initial: [{density: 1, pressure: "1 + 1000*exp(-(x^2+y^2)/0.01)"}]
boundaries: [{type: wall}, {group: [xmax, ymax], type: outflow}]
gauges: {g: {at: [0.5, 0.5]}}
time: {end: 10}
output: {gauge_cycles: 1000}
