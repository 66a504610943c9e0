"""Mixed scenes with a camera, a set, placed effects and clocks, at any scale and place.

Each sort of emitter always has the same fields, so that many seeds share their shaders.
"""
import numpy as np

from harness import stage, write_scene
from random_scenes import IMAGE, Dice

CAMERAS = ["outside", "inside", "flying"]


class Shot:
    def __init__(self, seed, scale=1, offset=(0, 0, 0)):
        self.dice, self.scale, self.offset = Dice(seed), scale, np.array(offset)
        self.camera_type = CAMERAS[seed % len(CAMERAS)]
        self.scene = stage(size=[96, 64], fps=24, shutter=0.5, seed=seed, **self.elements(),
                           camera=self.camera(),
                           holdouts=self.holdouts() if self.dice.random() < 0.5 else {})
        if seed % 4 < 2:
            self.let_collide(self.scene)
        if seed % 2 == 0:
            self.place_effect(seed)
        if seed % 5 == 0:
            self.scene |= self.clock()
        if seed % 4 == 3:
            self.add_light()
        if seed % 7 < 2:
            self.scene["gas"] = {"fire": self.gas()}

    def add_light(self):
        """It throws no dice, so the rest of the shot is as it would be without."""
        lamp = {"burst": 1, "start": -1, "lifetime": 9, "speed": 0, "size": 0.3 * self.scale,
                "position": self.place(-1, 3, 1), "intensity": 20, "flash": 10}
        emitters = self.scene["emitters"]
        for emitter in emitters.values():
            emitter["flash"] = 0 if emitter.get("lit") else 2
        emitters["lamp"] = lamp
        if any(emitter.get("lit") for emitter in emitters.values()):
            self.scene["light"] = {"shadows": True}
        if self.scene["holdouts"]:
            self.scene["holdouts"] = {name: {**holdout, "catch": True}
                                      for name, holdout in self.scene["holdouts"].items()}

    def elements(self):
        sorts = [self.sparks, self.streaks, self.trails, self.smoke, self.confetti, self.flashes,
                 self.cubes, self.glass, self.decals, self.pictures, self.beads]
        return {"emitters": {sort.__name__: {**self.births(), **sort()}
                             for sort in self.dice.sample(sorts, 2)},
                "lightning": self.dice.some(0.3, bolt=self.bolt())}

    @staticmethod
    def let_collide(elements):
        """The holdouts take the floor's place. Decals lie in the ground, and stay there."""
        for name, emitter in elements["emitters"].items():
            if name != "decals":
                del emitter["floor"]
                emitter["collide"] = {"bounce": 0.4}

    def clock(self):
        ramp = {time: self.dice.uniform(0.1, 0.9) for time in (0.1, 0.37, 0.7)}
        return self.dice.choice([
            {"time_scale": self.dice.choice([0, -0.5, 0.1, 0.6, 1.7])},
            {"time": {"keys": ramp, "ease": self.dice.choice(["linear", "in_out_sine", "hold"])}}])

    def place_effect(self, seed):
        """The effect is another shot's elements at scale 1, which it brings to this one's."""
        elements = Shot(10 * seed + 1).elements()
        if seed % 4 == 0:
            self.let_collide(elements)
        if seed % 7 == 3:
            elements["gas"] = {"fire": Shot(10 * seed + 1).gas()}
        path = write_scene(elements, f"effect-{seed}.json")
        dice = self.dice
        places = self.near(1, (0, 0.2, 0)), self.near(1, (0, 0.2, 0))
        turns = [[0, dice.uniform(-180, 180), dice.uniform(-20, 20)] for _ in places]
        moves = dice.random() < 0.5
        effect = {"file": path, "scale": self.length(0.5, 1.2),
                  "position": {"keys": dict(enumerate(places))} if moves else places[0],
                  "rotation": {"keys": dict(enumerate(turns))} if moves else turns[0],
                  **dice.some(0.5 * moves, attach=True),
                  **(self.clock() if dice.random() < 0.6 else {}),
                  **dice.some(0.4, start=dice.uniform(-0.3, 0.2), hue=dice.uniform(0, 360),
                              copies=2, intensity=dice.uniform(0.3, 2), duration=0.3, order=1)}
        self.scene["effects"] = {"placed": effect}

    def length(self, low, high):
        return self.dice.uniform(low, high) * self.scale

    def lengths(self, low, high):
        return {"min": low * self.scale, "max": self.length(low, high) * 1.01}

    def place(self, *point):
        return ((np.array(point) + self.offset) * self.scale).tolist()

    def near(self, reach, centre=(0, 1.5, 0)):
        return self.place(*(middle + self.dice.uniform(-reach, reach) for middle in centre))

    def births(self):
        return {"rate": self.dice.uniform(20, 60), "start": -2, "position": self.near(0.5),
                "shape": {"type": "sphere", "radius": self.length(0.5, 1.4)},
                "speed": self.lengths(0.5, 6), "gravity": [0, -self.length(0.1, 6), 0],
                "floor": {"position": self.place(0, 0, 0)}, "lifetime": {"min": 0.6, "max": 1.5},
                "color": [self.dice.uniform(0.3, 1) for _ in range(3)],
                "order": self.dice.choice([0, 0, 0, -1, 1])}

    def tumbling(self):
        fastest = self.dice.uniform(50, 900)
        return {"angle": {"min": [0, 0, 0], "max": [360, 360, 360]},
                "spin": {"min": [-fastest] * 3, "max": [fastest] * 3}}

    def sparks(self):
        return {"rate": 600, "size": self.lengths(0.02, 0.15), "speed": self.lengths(2, 20),
                "twinkle": {"amount": 0.8, "rate": self.dice.uniform(2, 40)}}

    def streaks(self):
        return {"rate": 400, "size": self.lengths(0.03, 0.15), "speed": self.lengths(5, 20),
                "facing": "velocity"}

    def trails(self):
        return {"size": self.lengths(0.03, 0.2), "trail": self.dice.uniform(0.02, 0.4)}

    def smoke(self):
        return {"rate": 12, "sprite": "smoke", "blend": "over", "lit": True,
                "size": self.lengths(0.8, 2.5), "size_over_life": {0: 0.3, 1: 1},
                "opacity_over_life": {0: 0, 0.2: 0.7, 1: 0}, "spin": {"min": -90, "max": 90}}

    def confetti(self):
        return {"rate": 150, "mesh": "plane", "blend": "over", "lit": True,
                "size": self.lengths(0.08, 0.3), **self.tumbling()}

    def flashes(self):
        return {"rate": 200, "lifetime": {"min": 0.01, "max": 0.08}, "size": self.lengths(0.3, 1),
                "size_over_life": {0: 0.1, 1: 1}, "intensity_over_life": {0: 10, 0.2: 1, 1: 0}}

    def cubes(self):
        return {"mesh": "cube", "blend": "opaque", "lit": True, "size": self.lengths(0.1, 0.5),
                "opacity_over_life": {0.7: 1, 1: 0}, **self.tumbling()}

    def glass(self):
        return {"rate": 10, "mesh": "sphere", "blend": "over", "lit": True, "opacity": 0.5,
                "size": self.lengths(0.3, 0.9)}

    def decals(self):
        return {"rate": 3, "position": self.place(0, 0, 0), "speed": 0, "gravity": [0, 0, 0],
                "shape": {"type": "disc", "radius": self.length(1, 3)}, "sprite": "ring",
                "facing": "world", "angle": [-90, 0, 0], "size": self.lengths(3, 9),
                "size_over_life": {0: 0.2, 1: 1}}

    def pictures(self):
        return {"rate": 15, "image": IMAGE, "size": self.lengths(0.4, 1.2),
                "spin": {"min": -400, "max": 400}}

    def beads(self):
        return {"blend": "opaque", "size": self.lengths(0.15, 0.5), "sprite": "disc"}

    def bolt(self):
        arc = self.dice.random() < 0.6
        return {"type": "arc" if arc else "ribbon", "width": self.length(0.05, 0.2),
                "from": {"keys": {0: self.near(2, (-2, 2.5, 0)), 1: self.near(2, (-2, 2.5, 0))}},
                "to": self.near(2, (2, 2.5, 0)), "intensity": 2, "duration": 1,
                **({"flicker": 0} if arc else {})}

    def gas(self):
        burner = {"position": self.near(0.3, (0, 0.8, 0)), "fuel": 1, "smoke": 0.5,
                  "shape": {"type": "sphere", "radius": 0.5 * self.scale}}
        return {"position": self.place(0, 2.5, 0), "size": [4 * self.scale, 5 * self.scale,
                                                            4 * self.scale],
                "cells": 24, "start": -0.4, "floor": True, "sources": {"burner": burner},
                "look": {"density": self.dice.uniform(0.2, 3), "veils": self.dice.choice([0, 0.8])}}

    def camera(self):
        if self.camera_type == "flying":
            path = self.near(1, (0, 1.5, 6)), self.near(1, (0, 1.5, -5))
            aims = self.near(4, (0, 1, -12)), self.near(4, (0, 1, -12))
        else:
            centre = (0, 3, 10) if self.camera_type == "outside" else (0, 1.5, 1.5)
            path = self.near(1, centre), self.near(1, centre)
            aims = self.near(2, (-3, 1, -3)), self.near(2, (3, 1, -3))
        return {"position": {"keys": dict(enumerate(path))}, "fov": self.dice.uniform(35, 70),
                "look_at": {"keys": dict(enumerate(aims))}}

    def holdouts(self):
        return {"ground": {"shape": "plane", "rotation": [-90, 0, 0], "size": 100 * self.scale,
                           "position": self.place(0, 0, 0)},
                "prop": {"shape": self.dice.choice(["cube", "sphere"]), "size": self.length(0.5, 1),
                         "position": {"keys": {0: self.near(0.4, (2.5, 0.5, 2)),
                                               1: self.near(0.4, (2.5, 0.5, -1))}}}}
