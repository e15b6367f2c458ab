repo:
  namespace: rankine
  api: v2.2
