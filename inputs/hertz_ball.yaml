# A steel ball meets a steel block at 10 m/s. By Hertz's theory they touch for 42 µs, and the ball
# leaves with nearly all of its speed. The units are SI. Mesh: gmsh -2 hertz_ball.geo
mesh: {file: hertz_ball.msh, geometry: axisymmetric}
materials:
  steel:
    {eos: mie_gruneisen, rho0: 7850, c0: 4570, s: 1.49, gamma0: 1.93,
     strength: {shear_modulus: 8e10}}
initial:
  - {density: 7850, specific_energy: 0}
  - {group: ball, density: 7850, specific_energy: 0, velocity: [0, -10]}
boundaries:
  - {type: free}
gauges:
  ball: {follow: [0, 0.01001]}
time: {end: 6e-5}
output: {dumps: 6}
