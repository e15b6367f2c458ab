# A copper rod flies through air into copper, and its splash leaves through an open side.
mesh: {box: {cells: [80,60], min: [0,0], max: [0.04,0.03]}, geometry: axisymmetric}
groups: {in: {faces: "y<1e-9 && x<0.005"}, t: {cells: "y>0.01"}}
materials: {rod: &c {eos: mie_gruneisen, rho0: 8930, c0: 3940, s: 1.49, gamma0: 2, min_pressure: 0}, cu: *c, air: {eos: ideal_gas, gamma: 1.4}}
initial: [{material: air, density: 1.2, pressure: 1e5}, {group: t, material: cu, density: 8930, pressure: 1e5}]
boundaries: [{type: outflow}, {group: in, type: inflow, material: rod, density: 8930, pressure: 1e5, velocity: [0,2000]}]
time: {end: 2e-5}
