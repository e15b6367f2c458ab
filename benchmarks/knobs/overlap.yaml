# Whether communication overlaps computation. That needs two ranks or more.
sweep:
  case: [blast, remap, solid]
  ranks: [2]
  execution.overlap: [true, false]
