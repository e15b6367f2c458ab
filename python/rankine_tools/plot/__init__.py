"""rankine-plot: pictures of one run."""
