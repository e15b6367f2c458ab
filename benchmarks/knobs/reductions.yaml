# Reductions by a tree against reductions by atomics.
sweep:
  case: [blast, remap, solid]
  execution.reductions: [tree, atomic]
