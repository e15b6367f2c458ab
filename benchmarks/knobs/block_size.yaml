# The threads in a block of a GPU's ordinary loops. It matters most in the remap case.
sweep:
  case: [blast, remap, solid]
  execution.block_size: [64, 128, 256]
