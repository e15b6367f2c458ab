mesh:
  box:
    cells: [20, 10]
    min: [0, 0]
    max: [1, 0.5]
  map: [x, y*(1+0.04*cos(pi*x))]
materials:
  water: {eos: stiffened_gas, gamma: 4.4, p_inf: 600000000.0}
gravity: [0, -9.81]
initial:
- {density: 1000, pressure: 9810*(0.5+0.02*cos(pi*x)*cosh(pi*y)/cosh(pi/2)-y)}
boundaries:
- {type: wall}
- {group: ymax, type: free}
gauges:
  s:
    follow: [0, 0.52]
time: {end: 1.3}
output: {gauge_cycles: 50}
