"""Makes small decks from a seed, over all of the deck's features. A new feature joins them here."""

import random
from pathlib import Path

from bodies import write_blocks
from harness import DATA
from simplex_box import write_simplex_box

FLUIDS = [{"eos": "ideal_gas", "gamma": 1.2}, {"eos": "ideal_gas", "gamma": 1.4},
          {"eos": "ideal_gas", "gamma": 3},
          {"eos": "stiffened_gas", "gamma": 4.4, "p_inf": 0.5},
          {"eos": "stiffened_gas", "gamma": 4.4, "p_inf": 5, "min_pressure": -0.1},
          {"eos": "mie_gruneisen", "rho0": 1, "c0": 2, "s": 1.3, "gamma0": 1.5}]
SOLID = FLUIDS[-1] | {"strength": {"shear_modulus": 1.5, "yield_stress": 0.2, "hardening": 0.1}}
PULSE = {"points": [[0, 0], [0.1, 1], [0.3, 1], [0.3, 0.2], [0.7, 0.5]]}


class RandomDeck:
    """The mesh fills the unit square or cube, or nearly, unless it comes from a file of all shapes.

    `deck` is the deck, and `is_closed` says that no material can enter or leave.
    """

    def __init__(self, seed, tiny=False):
        self.seed = seed
        self.random = random.Random(seed)
        self.dimension = self.pick(2, 2, 3)
        self.axes = "xyz"[:self.dimension]
        self.is_axisymmetric = self.dimension == 2 and self.chance(0.25)
        self.motion = self.pick("auto", "auto", "lagrangian", "ale", "eulerian", "eulerian")
        self.periodic = []
        self.is_closed = True
        self.deck = {"name": "r", "groups": {}, "tables": {"pulse": PULSE}}
        self.has_gap = self.motion != "eulerian" and seed % 5 in (1, 2)
        self.add_mesh(tiny)
        self.add_materials()
        self.add_boundaries()
        self.add_forcing()
        self.add_gauges()
        self.deck["time"] = {"end": self.pick(0.3, 1, 2), "max_cycles": 40 if tiny else 200}
        self.deck["execution"] = {"patch_cells": self.pick(4, 8, 32),
                                  "kernels": self.pick("fused", "fused", "plain"),
                                  "forces": self.pick("stored", "recomputed")}
        self.deck["output"] = {"dumps": 0, "gauge_cycles": self.pick(1, 1, 3)}

    def pick(self, *choices):
        return self.random.choice(choices)

    def chance(self, probability):
        return self.random.random() < probability

    def number(self, low, high):
        return round(self.random.uniform(low, high), 3)

    def point(self):
        """Points on the boundary and between cells are the hard ones, so they are likely."""
        point = [self.pick(0, 1, 0.5, self.number(0, 1), self.number(0, 1)) for _ in self.axes]
        if self.has_gap and 0.49 < point[1] < 0.51:
            point[1] = 0.49
        return point

    def add_mesh(self, tiny):
        most = (6 if tiny else 14) if self.dimension == 2 else (3 if tiny else 6)
        source = self.pick("box", "box", "box", "curved", "simplices", "all shapes")
        if self.has_gap:
            mesh = {"file": write_blocks(self.layer(0, 0.49, most), self.layer(0.51, 1, most))}
        elif source == "simplices":
            cells = self.random.randint(1, most // 3)
            write_simplex_box("simplices.msh", cells, 1, self.dimension)
            mesh = {"file": str(Path("simplices.msh").resolve())}
        elif source == "all shapes" and self.dimension == 3 and not tiny:
            mesh = {"file": str(DATA / "mixed_41.msh")}
        else:
            mesh = {"box": {"cells": [self.random.randint(2, most) for _ in self.axes],
                            "min": [0] * self.dimension, "max": [1] * self.dimension}}
            free = [a for a in self.axes if not (self.is_axisymmetric and a == "x")]
            if source == "curved":
                mesh["map"] = ["x", "y * (1 + 0.6 * x * (1 - x))", "z"][:self.dimension]
            elif self.chance(0.35):
                self.periodic = mesh["periodic"] = [a for a in free if self.chance(0.6)] or free
        if self.is_axisymmetric:
            mesh["geometry"] = "axisymmetric"
        self.deck["mesh"] = mesh | {"motion": self.motion}

    def layer(self, low, high, most):
        """One of two bodies whose meshes do not match. Their pressures close the gap."""
        return ([0, low, 0][:self.dimension], [1, high, 1][:self.dimension],
                [self.random.randint(2, max(most // 2, 2) if a == "y" else most)
                 for a in self.axes])

    def velocity(self):
        speed = self.pick(0.3, 1, 2)
        vortex = [f"{speed} * sin(2*pi*x) * cos(2*pi*y)", f"-{speed} * cos(2*pi*x) * sin(2*pi*y)",
                  f"{0.3 * speed} * sin(2*pi*z)"]
        return self.pick([0, 0, 0], vortex, [0, f"{speed} * sin(2*pi*x)", 0],
                         [self.number(-speed, speed) for _ in range(3)])[:self.dimension]

    def state(self, name):
        is_metal = self.deck["materials"][name]["eos"] == "mie_gruneisen"
        return {"material": name, "density": 1 if is_metal else self.pick(0.2, 1, 3),
                "pressure": self.pick(0.1, 1, 2)}

    def add_materials(self):
        may_be_solid = self.motion != "eulerian" and self.chance(0.25)
        kinds = [SOLID if may_be_solid and self.chance(0.6) else self.pick(*FLUIDS)
                 for _ in range(self.pick(1, 1, 2, 3))]
        self.deck["materials"] = {f"m{n}": kind for n, kind in enumerate(kinds)}
        names = list(self.deck["materials"])
        self.deck["initial"] = [self.state("m0") | {"velocity": self.velocity()}]
        for n in range(self.pick(0, 1, 2, 3)):
            ball = " + ".join(f"({a} - {self.number(0.2, 0.8)})^2" for a in self.axes)
            self.deck["groups"][f"g{n}"] = {"cells": f"{ball} < {self.number(0.45, 0.55)}^2"}
            self.deck["initial"].append(self.state(names[(n + 1) % len(names)])
                                        | {"group": f"g{n}", "velocity": self.velocity()})

    def sides(self):
        """Names each side that can take a condition, with its axis and its inward direction."""
        for axis, name in enumerate(self.axes):
            for end, test, inward in (("low", "< 1e-9", 1), ("high", "> 1 - 1e-9", -1)):
                is_axis = self.is_axisymmetric and (name, end) == ("x", "low")
                # A condition on part of a side is an inlet, a vent or a piston in a wall.
                part = self.pick("", "", f" && {'x' if name == 'y' else 'y'} < 0.6")
                if name not in self.periodic and not is_axis:
                    self.deck["groups"][f"{name}_{end}"] = {"faces": f"{name} {test}{part}"}
                    yield f"{name}_{end}", axis, inward

    def add_boundaries(self):
        self.side_names = []
        self.deck["boundaries"] = [{"type": "wall"}] if len(self.periodic) < self.dimension else []
        if self.has_gap:
            self.deck["groups"]["gap"] = {"faces": "abs(abs(y - 0.5) - 0.01) < 1e-9"}
            self.deck["boundaries"].append({"group": "gap", "type": "free"})
        if self.deck["boundaries"] and self.seed % 3 == 0:
            self.deck["boundaries"][0]["separates"] = True
        share = self.pick(0, 0.3, 0.7)
        for name, axis, inward in self.sides():
            self.side_names.append(name)
            if self.chance(share):
                self.deck["boundaries"].append({"group": name} | self.condition(axis, inward))

    def condition(self, axis, inward):
        def along_axis(speed):
            return [f"{inward} * ({speed})" if a == axis else 0 for a in range(self.dimension)]

        pressure = {"type": "pressure",
                    "value": self.pick(1, "1 + pulse(t)", "1 + 0.3 * sin(5 * t) * y")}
        if self.motion != "eulerian":
            return self.pick({"type": "free"}, pressure, {
                "type": "velocity", "value": along_axis(self.pick(0.1, "0.2 * pulse(t)"))})
        self.is_closed = False
        outside = self.state(self.pick(*self.deck["materials"]))
        outside["pressure"] = self.pick(outside["pressure"], "1 + y * pulse(t)")
        outside["velocity"] = along_axis(self.pick(0.3, 2, "0.5 + y * t"))
        return self.pick({"type": "free"}, {"type": "outflow"}, {"type": "outflow"}, pressure,
                         {"type": "inflow"} | outside, {"type": "far_field"} | outside)

    def add_forcing(self):
        if self.chance(0.25):
            self.deck["gravity"] = [0 if self.is_axisymmetric and a == "x" else self.number(-1, 1)
                                    for a in self.axes]
        if self.chance(0.25):
            self.deck["deposit"] = [{"at": self.point(), "energy": 0.05}]

    def add_gauges(self):
        self.deck["gauges"] = {f"{kind}{n}": {kind: self.point()}
                               for kind in ("at", "follow") for n in range(3)}
        if self.side_names:
            self.deck["gauges"]["force"] = {"faces": self.pick(*self.side_names)}
