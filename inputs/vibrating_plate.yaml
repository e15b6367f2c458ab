# A free, elastic plate of beryllium vibrates in its first bending mode. The units are cm, g and µs.
# Ritz's method gives a period of 28.917 µs. The velocity is that of a thin beam's mode.
mesh:
  box: {cells: [60, 10], min: [-3, -0.5], max: [3, 0.5]}
materials:
  beryllium:
    {eos: mie_gruneisen, rho0: 1.845, c0: 0.80277, s: 1.124, gamma0: 2, strength: {shear_modulus: 1.51}}
initial:
  - density: 1.845
    specific_energy: 0
    velocity:
      - -0.00059 * 0.78834 * y * (sinh(0.78834*x) / cosh(2.36502) - sin(0.78834*x) / cos(2.36502))
      - 0.00059 * (cosh(0.78834*x) / cosh(2.36502) + cos(0.78834*x) / cos(2.36502))
boundaries:
  - {type: free}
gauges:
  middle: {follow: [0, 0]}
time: {end: 60}
output: {dumps: 8}
