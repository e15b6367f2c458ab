# Throughput against the size of the mesh, on the fastest back end of the build.
deck: ../inputs/sedov.yaml
set: {time.max_cycles: 100}
sweep:
  mesh.box.cells: [[32, 32, 32], [48, 48, 48], [64, 64, 64], [96, 96, 96], [128, 128, 128],
                   [160, 160, 160]]
