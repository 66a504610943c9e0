"""How gas is drawn."""
from harness import STILL, stage

BURNER = {"position": [0, -5, 0], "shape": {"type": "sphere", "radius": 2}, "fuel": 1, "smoke": 1}
PLUME = {"size": [14, 20, 14], "cells": 24, "start": -1, "sources": {"a": BURNER},
         "look": {"intensity": 0.3}}
LIT = {**STILL, "position": [6, -4, 0], "size": 6, "lit": True, "color": "gray"}
CHANGES = {"density": 0.2, "color": "blue", "thin_color": "lime", "forward": 0, "shadow": 0,
           "intensity": 2, "temperature": 6000, "fire_color": "lime", "flame": 0, "glow": 30,
           "flash": 0, "crust": 1, "detail": 0, "detail_size": 12, "veils": 1,
           "quality": 0.25}

CASES = [(stage(LIT, size=[64, 48], fps=4, duration=0.5, gas={"plume": PLUME}),
          {f"gas.plume.look.{field}": value for field, value in CHANGES.items()})]
