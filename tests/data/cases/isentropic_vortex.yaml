# Shu's isentropic vortex is steady, and its least density stays 0.494.
mesh:
  box: {cells: [64, 64], min: [-5, -5], max: [5, 5]}
  periodic: [x, y]
materials:
  gas: {eos: ideal_gas, gamma: 1.4}
initial:
  - density: (1-0.4*25/(8*1.4*pi^2)*exp(1-x^2-y^2))^2.5
    pressure: (1-0.4*25/(8*1.4*pi^2)*exp(1-x^2-y^2))^3.5
    velocity: [-5/(2*pi)*y*exp((1-x^2-y^2)/2), 5/(2*pi)*x*exp((1-x^2-y^2)/2)]
boundaries: []
time: {end: 10}
