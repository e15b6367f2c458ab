# Strong and weak scaling, over ranks and over threads. For GPUs, remove the back end and the
# points with threads.
deck: ../inputs/sedov.yaml
set: {time.max_cycles: 40, execution.backend: threads}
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
  # Weak: about 72³ cells on each rank.
  - {ranks: 1, threads: 1, cells_per_rank: 373248}
  - {ranks: 2, threads: 1, cells_per_rank: 373248}
  - {ranks: 4, threads: 1, cells_per_rank: 373248}
  - {ranks: 8, threads: 1, cells_per_rank: 373248}
  - {ranks: 16, threads: 1, cells_per_rank: 373248}
