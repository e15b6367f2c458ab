# Anderson's Laval nozzle, whose area is 1 + 2.2 (y - 1.5)^2. It is fed from a reservoir of pressure 1
# and density 1. At this back pressure, quasi-1D theory has a normal shock standing at y = 2.1.
mesh:
  box: {cells: [12, 120], min: [0, 0], max: [1, 3]}
  geometry: axisymmetric
  map: ["0.2 * x * sqrt(1 + 2.2 * (y - 1.5)^2)", y]
  motion: eulerian
materials:
  gas: {eos: ideal_gas, gamma: 1.4}
initial:
  - {density: 1, pressure: 1}
boundaries:
  - {type: wall}
  - {group: ymin, type: pressure, value: 1}
  - {group: ymax, type: pressure, value: 0.6784}
gauges:
  throat: {at: [0.01, 1.5]}
  walls: {faces: xmax}
time: {end: 40}
output: {dumps: 8, gauge_cycles: 10}
