"""Scenes as people type them, their mistakes, and the limits."""
import json
import re
from pathlib import Path

import numpy as np
import pytest
import yaml
from PIL import Image

from harness import STILL, fulmen, light_frame, render, stage, write_scene

CLEAN = """size: [32, 32]
duration: 0.5
tonemap: aces
emitters:
  a: {rate: 1000, size: 0.5, color: "#ff8800", sprite: disc, lit: false}
"""


def mistakes(text, *arguments):
    Path("s.yaml").write_bytes(text if isinstance(text, bytes) else text.encode())
    result = fulmen("check", "s.yaml", *arguments, status=2)
    assert not result.stdout
    return result.stderr


def emitter(fields):
    return "emitters:\n  a: {" + fields + "}\n"


def test_spellings_give_the_same_bytes():
    variants = [
        CLEAN.encode(),
        CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        json.dumps({"$schema": "fulmen.json", **yaml.safe_load(CLEAN)}, indent="\t").encode(),
        CLEAN.replace("aces", "ACES").replace("disc", "Disc").replace("false", "No").encode(),
        CLEAN.replace("1000", "1e3").replace("0.5,", "'.5',").replace("[32, 32]", "32x32").encode(),
        ("---\nx-base: &base {rate: 1000, size: 9}\n"
         + CLEAN.replace("rate: 1000", "<<: *base") + "---\n").encode(),
    ]
    for i, content in enumerate(variants):
        Path(f"{i}.yaml").write_bytes(content)
    fulmen("render", *sorted(Path().glob("*.yaml")), "--frames=9", "-o", "{name}.png")
    assert len({Path(f"{i}.png").read_bytes() for i in range(len(variants))}) == 1
    assert np.asarray(Image.open("0.png")).any()


def test_json_may_escape_a_character_as_a_surrogate_pair():
    name = 'a \N{FIRE}"\\\N{COLLISION SYMBOL}\\ud83d\\udd25'
    scene = stage(emitters={name: {"burst": 20}})
    escaped, plain = (render(json.dumps(scene, ensure_ascii=choice), "--frames=5", "-o", "-",
                             text=False).stdout for choice in (True, False))
    assert escaped == plain
    text = json.dumps({"emitters": {name: {"burst": "x"}}})
    assert mistakes(text).startswith(f"s.yaml:1:{text.index('x')}: ")
    assert "s.yaml:1:" in mistakes(json.dumps({"emitters": {"\ud83d": {"burst": 1}}}))


def test_all_mistakes_come_in_one_run_in_file_order():
    text = ("emitters:\n  b:\n    rate: fast\n    lifetme: 2\n    stretch: 1\n"
            "  a: {burst: 1, parent: bb, blend: ovr}\nfps: 0\n")
    assert mistakes(text, "--set", "sead=1").splitlines() == [
        "s.yaml:3:11: error: 'rate' must be a number, not 'fast'",
        "s.yaml:4:5: error: unknown field 'lifetme' (did you mean 'lifetime'?)",
        "s.yaml:5:5: error: 'stretch' only applies with `facing: velocity`",
        "s.yaml:6:25: error: unknown parent 'bb' (did you mean 'b'?)",
        "s.yaml:6:36: error: unknown blend 'ovr' (did you mean 'over'?)",
        "s.yaml:7:6: error: 'fps' must be from 0.001 to 100000, not '0'",
        "--set sead=1: error: unknown field 'sead' (did you mean 'seed'?)",
    ]


def test_a_typo_hides_no_missing_file_or_broken_rule():
    message = mistakes("camera: {file: gone.chan, fvo: 30}\nemitters:\n"
                       "  a: {rate: 1, shape: {type: mesh, file: gone.obj, sise: 1}}\n"
                       "  b: {size: big}\n  c: {rat: 1}\n")
    causes = ["gone.chan", "'fvo'", "gone.obj", "'sise'", "'b' emits nothing", "'big'", "'rat'"]
    lines = message.splitlines()
    assert len(lines) == len(causes) and all(cause in line for cause, line in zip(causes, lines))


@pytest.mark.parametrize("name", ["big", "big_size"])
def test_what_is_reported_does_not_hang_on_a_name(name):
    message = mistakes(f"emitters:\n  {name}: {{size: huge}}\n"
                       f"camera: {{file: {name}_roll.chan, roll: flat}}\n")
    for cause in f"'{name}' emits nothing", "'huge'", f"open '{name}_roll.chan'", "'flat'":
        assert cause in message


@pytest.mark.parametrize("text", [
    emitter("rate: 1, facing: velocty, stretch: 1"),
    emitter("rate: 1, shape: {type: rong, thickness: 1}"),
    emitter("rate: 1, duration: 0, delay: long, loop: true"),
    emitter("brust: 1, every: 1"),
    "particles: {k: {rate: 1}}\n" + emitter("knd: k"),
    "lightning: {a: {leader: 0.5, duraton: 2}}\n",
    "lightning: {a: {rate: 1, start: early, end: -1}}\n",
    "light: {color: red}\n" + emitter("rate: 1, lit: ture"),
    "{duration: 1e6, fps: one}\n",
])
def test_a_rule_does_not_echo_the_mistake_in_a_field_that_it_rests_on(text):
    assert len(mistakes(text).splitlines()) == 1


LIGHT = "light: {color: red}\n"
KINDS = "particles: {fast: {facing: velocity, lit: true}, slow: {}}\n"


@pytest.mark.parametrize("text, override", [
    (emitter("rate: 1, stretch: 1"), "emitters.a.size=2"),
    (emitter("rate: 1, shape: {type: box, thickness: 1}"), "emitters.a.shape.size=2"),
    (emitter("rate: 1, trail: {width: 2}"), "emitters.a.trail.opacity=0.5"),
    ("camera: {sensor_height: 20}\n", "camera.roll=5"),
    (LIGHT + emitter("rate: 1"), "size=[8, 8]"),
    (LIGHT + emitter("rate: 1"), "emitters.a.rate=2"),
])
def test_an_unrelated_override_hides_nothing(text, override):
    assert "only applies" in mistakes(text)
    assert mistakes(text, "--set", override) == mistakes(text)


@pytest.mark.parametrize("text, override", [
    (emitter("rate: 1, facing: velocity, stretch: 1"), "emitters.a.facing=camera"),
    (emitter("rate: 1, burst: 1, every: 1, repeats: 2"), "emitters.a.burst=null"),
    (emitter("rate: 1, forces: {air: curl}, step: 0.1"), "emitters.a.forces.air=null"),
    (emitter("rate: 1, trail: {length: 1, width: 2}"), "emitters.a.trail.length=null"),
    (emitter("rate: 1, shape: {type: ring, thickness: 1}"), "emitters.a.shape.type=box"),
    (emitter("rate: 1") + "  b: {parent: a, rate: 1, burst: 1, duration: 1}\n",
     "emitters.b.trigger=life"),
    ("points: {p: {keys: {0: [0, 0], 1: [1, 0]}}}\n" + emitter("follow: p, per_distance: 1"),
     "points.p=[0, 0]"),
    (KINDS + LIGHT + emitter("rate: 1, kind: fast, stretch: 1"), "emitters.a.kind=slow"),
    (KINDS + emitter("rate: 1, kind: fast, stretch: 1"), "particles.fast.facing=world"),
    (KINDS + LIGHT + emitter("rate: 1, kind: fast"), "particles.fast.lit=false"),
    (LIGHT + emitter("rate: 1, lit: true"), "emitters.a.lit=false"),
    (LIGHT + emitter("rate: 1, lit: true"), "emitters.a=null"),
    ("camera: {aperture: 1, focus_distance: 2}\n", "camera.projection=orthographic"),
    ("lightning: {a: {strokes: 2, rate: 1, end: 3}}\n", "lightning.a.type=arc"),
])
def test_an_override_may_switch_a_feature_off_and_leave_its_fields(text, override):
    assert fulmen("check", "-", "--set", override, input=text).stdout.startswith("-: ok")


def chain(length):
    links = [f"  e{i + 1}: {{burst: 1, parent: e{i}}}\n" for i in range(length)]
    return "emitters:\n  e0: {burst: 1}\n" + "".join(links)


ALIAS_BOMB = "x-0: &n0 [1, 1]\n" + "".join(
    f"x-{i + 1}: &n{i + 1} [*n{i}, *n{i}]\n" for i in range(60))
MISTAKES = {
    "the scene is empty": "# nothing yet\n",
    "must be a map": "- 1\n",
    "indent with spaces": "bloom:\n\tstrength: 1\n",
    "a comment begins with #": '// note\n{\n "fps": 24}',
    "UTF-8": "fps: 24 # caf\xe9\n".encode("latin-1"),
    "with a point, not a comma": "duration: 0,5\n",
    "decimals take a point": "camera: {position: [0,5, 1, 2]}\n",
    "empty; put a colour in quotes": "background: #ff8800\n",
    "; put a colour in quotes": emitter("rate: 1, color: #ff8800, size: 1"),
    "did you mean '#ff8800'": "background: ff8800\n",
    "did you mean 'orange'": "background: ornge\n",
    "or transparent, not 'none'": "background: none\n",
    "without a unit": "duration: 2s\n",
    "not '.nan'": "exposure: .nan\n",
    "not '1e999'": "exposure: 1e999\n",
    "duplicate key 'fps' (first on line 1)": "fps: 24\nfps: 25\n",
    "two keys have the time 1": "exposure: {keys: {1: 0, 1.0: 2}}\n",
    "began another": "fps: 24\n---\nfps: 25\n",
    "no anchor '&self'": "bloom: &self {strength: *self}\n",
    "version 1, not 2": "version: 2\n",
    "whole number": "seed: 1.5\n",
    "cannot be zero": "camera: {up: [0, 0, 0]}\n",
    "or {keys}": "exposure: {min: 0, max: 1}\n",
    "a range is {min": emitter("rate: 1, lifetime: [1, 2]"),
    "greater than 'max'": emitter("rate: 1, size: {min: 2, max: 1}"),
    "did you mean 'shape.radius'": emitter("rate: 1, radius: 2"),
    "did you mean 'facing'": emitter("rate: 1, facng: velocity, stretch: 1"),
    "emits nothing": emitter("size: 1"),
    "unknown kind 'sprak' (did you mean 'spark'?)":
        "particles: {spark: {rate: 1}}\n" + emitter("kind: sprak"),
    "unknown point 'bal' (did you": "points: {ball: [0, 0]}\n" + emitter("rate: 1, follow: bal"),
    "'thickness' only applies when `type` is ring":
        emitter("rate: 1, shape: {type: box, thickness: 1}"),
    "'sprite' only": emitter("rate: 1, mesh: cube, sprite: disc"),
    "'every' only": emitter("rate: 1, every: 1"),
    "'loop' only": emitter("rate: 1, loop: true"),
    "'light' only": "light: {color: red}\n" + emitter("rate: 1"),
    "'step' only": emitter("rate: 1, step: 0.1"),
    "'trail' only": emitter("rate: 1, trail: {width: 2}"),
    "'temperature_over_life' only": emitter("rate: 1, temperature_over_life: {0: 1}"),
    "'stretch' only": "particles: {k: {stretch: 1}}\n" + emitter("rate: 1, kind: k"),
    "'duration' only": emitter("rate: 1") + "  b: {parent: a, burst: 1, duration: 0}\n",
    "only step forwards": emitter("rate: 1, reverse: true, forces: {air: curl}"),
    "no `floor`": emitter("rate: 1") + "  b: {parent: a, trigger: bounce, burst: 1}\n",
    "needs a `duration`": emitter("rate: 1") + "  b: {parent: a, rate: 1}\n",
    "cycle": emitter("burst: 1, parent: a"),
    "named 'a' too": emitter("rate: 1") + "lightning: {a: {from: [0, 1], to: [0, 0]}}\n",
    "cannot open 'gone.png'": emitter("rate: 1, image: gone.png"),
    "cannot open 'gone'": "plate: gone/shot.####.png\n",
    "cannot read the mesh 's.yaml'": emitter("rate: 1, mesh: s.yaml"),
    "'.' is not a file": emitter("rate: 1, alpha_map: ."),
    "more than one frame mark": "matte: a.##.%04d.png\n",
    "limit of 32 MB": "#" * (32 << 20) + "\n",
    "limit of 32 levels": "x-a: " + "[" * 100000,
    "aliases expanded": ALIAS_BOMB,
    "from 1 to 16384": "size: [20000, 1]\n",
    "16384x16384": "size: [16384, 16384]\n",
    "limit of 10 million frames": "duration: 1e6\n",
    "the limit is 100 million": emitter("rate: 1e8, lifetime: 2"),
    "the limit is 20 million": emitter("burst: 2e6, blend: over, trail: 1"),
    "1 billion of them for 'b'": emitter("burst: 1e5") + "  b: {parent: a, burst: 1e4}\n",
    "from one event": emitter("burst: 1") + "  b: {parent: a, burst: 2e6}\n",
    "behind each parent": emitter("burst: 1") + "  b: {parent: a, trigger: life, rate: 5000}\n",
    "steps in one life": emitter("burst: 1, lifetime: 2, step: 1e-6, forces: {air: curl}"),
    "8 generations": chain(9),
}


@pytest.mark.parametrize("cause", MISTAKES)
def test_a_mistake_is_one_located_line_that_names_its_cause(cause):
    message = mistakes(MISTAKES[cause])
    assert re.fullmatch(r"s\.yaml:\d+:\d+: error: .*\n", message) and cause in message


@pytest.mark.parametrize("override, cause", [
    ("emitters.sprks.rate=1", "did you mean 'sparks'"),
    ("emitters.sprks={rate: 1}", "did you mean 'sparks'"),
    ("emitters.sparks.rate=-1", "must be 0 or more, not '-1'"),
    ("emitters.sparks.rate=2e9", "must be at most 1 billion, not '2e9'"),
    ("emitters.sparks.start=-2e7", "must be at least -10 million"),
    ("emitters.sparks.intensity=1e31", "must be at most 1e30,"),
    ("emitters.sparks.step=0", "must be from 0.000001 to 10,"),
    ("duration=0", "must be above 0, not"),
    ("emitters.sparks.every=1", "only applies"),
    ("size.2=5", "list of 2"),
    ("fps", "PATH=VALUE"),
    ("fps=[1", "flow sequence"),
])
def test_a_mistake_in_an_override_names_it(override, cause):
    message = mistakes("size: [8, 8]\nemitters: {sparks: {rate: 1}}\n", "--set", override)
    assert message.startswith(f"--set {override}: error: ") and cause in message


@pytest.mark.parametrize("text", [
    chain(8),
    emitter("rate: 1e6, lifetime: 1e9"),
    "particles: {k: {facing: velocity, stretch: 1}}\n"
    + emitter("rate: 1, kind: k, facing: camera"),
    emitter("rate: 1, lifetime: 0, turbulence: {strength: 0, size: 2}, direction: [1, 0]"),
])
def test_harmless_scenes_pass(text):
    assert fulmen("check", "-", input=text).stdout.startswith("-: ok")


def test_defaults_and_zeros_may_be_spelled_out_where_they_cannot_matter():
    def frame(cube, ribbon, **fields):
        ends = {"type": "ribbon", "from": [-5, 5], "to": [5, 5]}
        return light_frame(stage({**STILL, "mesh": "cube", **cube},
                                 lightning={"band": {**ends, **ribbon}}, **fields), 3)

    cube = {"sprite": "Soft", "facing": "camera", "stretch": 0.02, "repeats": 0, "loop": False,
            "trigger": "none", "inherit_velocity": 0, "trail": {"style": "ribbon", "width": 1.0},
            "shape": {"type": "point", "radius": 0}, "flipbook": {"rows": 1}}
    spelled_out = frame(cube, {"branches": 0, "strands": 1, "through": []},
                        light={"ambient": [0.2, 0.2, 0.2]})
    assert spelled_out.any() and np.array_equal(spelled_out, frame({}, {}))


def test_a_flood_of_mistakes_is_cut_short_and_stays_text():
    message = mistakes("".join(f'"\\e[{i}m\\n": 1\n' for i in range(5000)))
    assert len(message.splitlines()) == 201 and "\x1b" not in message


def test_assets_lie_beside_the_scene_and_count_by_content():
    def picture(folder, colour):
        Path(folder).mkdir()
        Image.new("RGB", (2, 2), colour).save(f"{folder}/dot.png")
        scene = write_scene(stage({**STILL, "image": "dot.png", "opacity": 0}), f"{folder}/s.json")
        return fulmen("render", scene, "--frames=1", "-o", "-", text=False).stdout

    # Nothing shows, so the files differ only by their fingerprints.
    assert picture("a", "red") == picture("b", "red") != picture("c", "blue")


def test_an_alpha_map_masks_by_stored_grey_times_alpha():
    Image.new("LA", (4, 4), (102, 153)).save("mask.png")
    frame = light_frame(stage({**STILL, "size": 4, "sprite": "square", "alpha_map": "mask.png"}))
    assert frame[100, 100, 0] == pytest.approx(0.4 * 0.6, abs=0.005)
