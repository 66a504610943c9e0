"""How gas is simulated."""
from harness import stage

BURNER = {"position": [0, -5, 0], "shape": {"type": "sphere", "radius": 2}, "fuel": 1}
PLUME = {"size": [14, 20, 14], "cells": 20, "start": -0.6, "look": {"intensity": 0.3}}
PATHS = {"wedge": {"points": [[-3, 0, 0], [4, 0, 0], [0, 6, 0]], "closed": True},
         "rule": {"points": [[-4, 3, 0], [4, 3, 0]]}}
DART = {"burst": 1, "start": -0.6, "position": [-5, 0, 0], "direction": [1, 0, 0], "spread": 0,
        "speed": 8, "size": 0, "lifetime": 9}


def plume(source=BURNER, **fields):
    return stage(size=[64, 48], fps=4, duration=0.5, gas={"a": {**PLUME, "sources": {"a": source}}},
                 **fields)


def of_gas(**changes):
    return {f"gas.a.{field}": value for field, value in changes.items()}


def of_source(**changes):
    return {f"gas.a.sources.a.{field.replace('shape_', 'shape.')}": value
            for field, value in changes.items()}


def shaped(**shape):
    return plume({**BURNER, "shape": shape}, paths=PATHS)


CASES = [
    (plume(holdouts={"lid": {"shape": "cube", "size": [5, 1, 5]}},
           emitters={"veil": {"burst": 1, "speed": 0, "position": [0, -3, 7], "size": 4,
                              "blend": "over"}}),
     of_gas(position=[5, 0, 0], size=9, cells=12, floor=True, collide=False, start=0, step=0.2,
            length=9, buoyancy=5, weight=40, burn=1, soot=5, expansion=5, cooling=30, fade=9,
            vorticity=10, drag=9, wind=[9, 0, 0], renewal=3, order=1)),
    (plume(), {f"gas.a.turbulence.{field}": value
               for field, value in {"strength": 200, "size": 9, "speed": 40}.items()}),
    (plume({**BURNER, "position": {"keys": {-1: [-9, -5, 0], 1: [9, -5, 0]}}}),
     of_source(position=[3, 0, 0], start=0, duration=0.1, fuel=5, smoke=5, heat=3, expansion=20,
               velocity=[20, 0, 0], inherit_velocity=1, noise=0, shape_radius=3, shape_surface=True,
               shape_type="disc")),
    (shaped(type="box", size=[7, 1, 1]), of_source(rotation=90, shape_size=4)),
    (shaped(type="cone", radius=3), of_source(shape_height=6)),
    (shaped(type="ring", radius=3), of_source(shape_thickness=4)),
    (shaped(type="mesh", file="plane", size=5), of_source(shape_file="cube")),
    (shaped(type="mesh", file="puppet.glb"),
     of_source(shape_node="Post", shape_except="Arm", shape_time_offset=0.5)),
    (shaped(type="path", along="wedge"), of_source(shape_along="rule", shape_fill=True)),
    (plume({"emitter": "low"}, emitters={"low": DART, "high": {**DART, "position": [-5, 4, 0]}}),
     of_source(emitter="high", radius=3)),
]
