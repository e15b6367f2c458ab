# The order of cells and nodes in memory, which decides how many gathers hit a cache.
sweep:
  case: [blast, remap, solid]
  execution.ordering: [hilbert, input, random]
