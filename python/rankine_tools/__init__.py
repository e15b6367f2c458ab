"""What draws and sweeps rankine's runs. The solver needs none of it."""
