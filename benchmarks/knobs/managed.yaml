# Managed memory against a GPU's own. An AMD GPU migrates managed pages on demand only with
# HSA_XNACK=1. Without it they may stay on the host, and be as slow as pinned memory, so the size
# and the runs are those of memory.yaml.
set: {cells_per_rank: 884736}
warmup: 0
profiles: 1
points:
  - {execution.memory: device, env.HSA_XNACK: 0}
  - {execution.memory: managed, env.HSA_XNACK: 0}
  - {execution.memory: managed, env.HSA_XNACK: 1}
sweep:
  case: [blast, remap, solid]
