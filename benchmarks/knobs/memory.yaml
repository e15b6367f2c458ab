# Fields in a GPU's own memory against fields in pinned host memory. A discrete GPU reads pinned
# memory tens of times more slowly, so the mesh has only 96³ cells, and there are few runs.
set: {cells_per_rank: 884736}
warmup: 0
profiles: 1
sweep:
  case: [blast, remap, solid]
  execution.memory: [device, pinned]
