# Error against time to solution. Each mesh has a limit of its own to meet.
deck: ../inputs/sedov.yaml
points:
  - {mesh.box.cells: [15, 15, 15], verify.limits.density_l1: 0.086}
  - {mesh.box.cells: [30, 30, 30], verify.limits.density_l1: 0.040}
  - {mesh.box.cells: [45, 45, 45], verify.limits.density_l1: 0.029}
  - {mesh.box.cells: [64, 64, 64], verify.limits.density_l1: 0.022}
