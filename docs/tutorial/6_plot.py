#!/usr/bin/python3
"""Draws the profile.csv of lesson 6 as profile.png."""

import numpy as np
from matplotlib.figure import Figure

x, density = np.loadtxt("profile.csv", delimiter=",", unpack=True)
order = np.argsort(x)
figure = Figure(figsize=(7, 3.5), layout="constrained")
axes = figure.subplots()
axes.plot(x[order], density[order], ".-", markersize=3, linewidth=0.7)
axes.set(xlabel="x", ylabel="density")
figure.savefig("profile.png")
print("profile.png")
