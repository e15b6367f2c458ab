"""rankine-study: a sweep of runs, its table and its report."""
