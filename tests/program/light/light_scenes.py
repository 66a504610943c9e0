"""Scenes and formulas that the tests of light share."""
import numpy as np

from harness import SIDE, STILL, render, stage

FLAT = {"projection": "orthographic", "position": [0, 0, 10], "height": 20}
NIGHT = {"color": "black", "ambient": "black"}
MID_GREY = 0.18
WALL = {"shape": "plane", "size": 100, "catch": True}
# A white card that fills the picture, and so shows the light that reaches the plane z = 0.
SCREEN = {**STILL, "mesh": "plane", "size": 40, "lit": True}
SPECKS = {**STILL, "burst": 11000, "size": 0.3, "lit": True, "blend": "over",
          "shape": {"type": "box", "size": [20, 20, 0.1]}}
MIST = {"size": [16, 16, 4], "cells": 64, "length": 4, "start": -0.1, "buoyancy": 0,
        "turbulence": 0, "vorticity": 0, "fade": 0, "collide": False,
        "sources": {"a": {"shape": {"type": "box", "size": [16, 16, 2]}, "smoke": 1, "heat": 0,
                          "noise": 0}},
        "look": {"density": 0.2, "detail": 0, "shadow": 0}}


def lamp(position, power=1, size=0.1, **fields):
    """A disc that gives `power` over the squared distance."""
    return {**STILL, "position": position, "sprite": "disc", "size": size,
            "intensity": power / (size / 2) ** 2, "flash": 1, **fields}


def sun(direction, **fields):
    return {"direction": direction, "color": "white", "ambient": "black", "shadows": True,
            "forward": 0, **fields}


def on_wall(*emitters, **fields):
    return stage(*emitters, **{"camera": FLAT, "holdouts": {"wall": WALL}, **fields})


def layers(scene, names, number=1, *arguments):
    render(scene, f"--frames={number}", f"--layers={names}", "--depth=32", "-o", "{layer}.raw",
           *arguments)
    width, height = scene.get("size", (SIDE, SIDE))
    return [np.fromfile(f"{name}.raw", np.float32).reshape(height, width, 4).astype(float)
            for name in names.split(",")]


def brightness(scene, layer="a"):
    """What the particles that a pixel shows are lit by."""
    picture = layers(scene, layer)[0]
    return picture[..., 0] / np.maximum(picture[..., 3], 1e-9)


def caught(scene, number=1, *arguments):
    """The light that falls on the catchers, as red, green and blue."""
    return layers(scene, "light", number, *arguments)[0][..., :3] / MID_GREY


def point_light(position, x, y):
    """What a lamp of power 1 gives to the plane z = 0: the cosine over the squared distance."""
    square = (x - position[0]) ** 2 + (y - position[1]) ** 2 + position[2] ** 2
    return position[2] / square ** 1.5
