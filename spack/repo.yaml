repo:
  namespace: rankine
