# Strong and weak scaling, over ranks and over threads. For GPUs, remove the back end and the
# points with threads.
deck: ../inputs/sedov.yaml
set: {time.max_cycles: 40, verify: null, execution.backend: threads}
points:
  # Strong: one mesh.
  - {ranks: 1, threads: 1, mesh.box.cells: &whole [128, 128, 128]}
  - {ranks: 2, threads: 1, mesh.box.cells: *whole}
  - {ranks: 4, threads: 1, mesh.box.cells: *whole}
  - {ranks: 8, threads: 1, mesh.box.cells: *whole}
  - {ranks: 16, threads: 1, mesh.box.cells: *whole}
  - {ranks: 1, threads: 2, mesh.box.cells: *whole}
  - {ranks: 1, threads: 4, mesh.box.cells: *whole}
  - {ranks: 1, threads: 8, mesh.box.cells: *whole}
  - {ranks: 1, threads: 16, mesh.box.cells: *whole}
  # Weak: 72³ cells on each rank, or as near as a cube comes.
  - {ranks: 1, threads: 1, mesh.box.cells: [72, 72, 72]}
  - {ranks: 2, threads: 1, mesh.box.cells: [91, 91, 91]}
  - {ranks: 4, threads: 1, mesh.box.cells: [114, 114, 114]}
  - {ranks: 8, threads: 1, mesh.box.cells: [144, 144, 144]}
  - {ranks: 16, threads: 1, mesh.box.cells: [181, 181, 181]}
