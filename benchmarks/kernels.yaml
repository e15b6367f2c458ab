# Compares the kernel variants: plain with atomics, plain with a gather, and the fused cycle.
deck: ../inputs/sedov.yaml
set: {mesh.box.cells: [96, 96, 96], time.max_cycles: 30}
points:
  - {execution.kernels: plain, execution.assembly: atomic}
  - {execution.kernels: plain, execution.assembly: gather}
  - {execution.kernels: fused, execution.forces: stored}
  - {execution.kernels: fused, execution.forces: recomputed}
