# The three cases of the benchmark at their default size, with enough runs to compare two builds
# kernel by kernel.
repeats: 5
sweep:
  case: [blast, remap, solid]
