# Gresho's vortex. Its pressure balances the centrifugal force, so the exact flow never changes.
# The dye is the same gas under another name, and only shows how the flow winds up.
mesh:
  box: {cells: [48, 48], min: [-0.5, -0.5], max: [0.5, 0.5]}
groups:
  right: {cells: "x > 0"}
materials:
  gas: {eos: ideal_gas, gamma: 1.4}
  dye: {eos: ideal_gas, gamma: 1.4}
initial:
  - &vortex   # This names the entry, so that "<<: *vortex" can copy it.
    material: gas
    density: 1
    pressure: >-   # The next lines are one formula.
      x^2 + y^2 < 0.04 ? 5 + 12.5 * (x^2 + y^2) : x^2 + y^2 > 0.16 ? 3 + 4 * ln(2) :
      9 + 12.5 * (x^2 + y^2) - 20 * sqrt(x^2 + y^2) + 2 * ln(25 * (x^2 + y^2))
    velocity:
      - "-y * max(0, min(5, 2 / sqrt(x^2 + y^2 + 1e-12) - 5))"
      - "x * max(0, min(5, 2 / sqrt(x^2 + y^2 + 1e-12) - 5))"
  - {<<: *vortex, group: right, material: dye}
boundaries:
  - {type: wall}
time: {end: 1}
