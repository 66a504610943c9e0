"""For test_fields.py. Each module here has CASES: a scene, and changes that must each show.
It may have write_files() for what they read."""
from harness import stage

FADE = {0: 1, 1: 0.2}
SWEEP = {"keys": {-1: [-3, 0, 0], 1: [3, 0, 0]}}
SPRAY = {"rate": 12, "start": -1, "speed": 4, "size": 2, "color": [0.5, 0.4, 0.3]}


def scene(*emitters, **fields):
    return stage(*emitters or [SPRAY], size=[64, 48], fps=4, duration=0.5, **fields)


def of_emitter(base, changes, *others):
    return scene({**SPRAY, **base}, *others), {f"emitters.a.{k}": v for k, v in changes.items()}
