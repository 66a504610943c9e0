"""Scenes that place other scenes: their paths, mistakes, limits, layers and fingerprints."""
import json
import shutil
from pathlib import Path

import pytest
from PIL import Image

from harness import STILL, fulmen, render, stage, write_scene

PUFF = "emitters: {a: {burst: 1}}\nlightning: {z: {}}\n"
TINY = {"size": [16, 16], "duration": 0.1}


def save(name, scene):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    return write_scene(scene, name)


def placing(fields, inner=PUFF, more=""):
    save("in.yaml", inner)
    return save("s.yaml", f"effects: {{e: {{file: in.yaml, {fields}}}}}\n{more}")


def mistakes(*arguments):
    return fulmen("check", *arguments, status=2).stderr.splitlines()


def test_every_preset_can_be_placed_as_itself_and_as_a_file():
    names = [line.split()[0] for line in fulmen("new").stdout.splitlines() if line[0] != " "]
    fulmen("check", save("s.yaml", {"effects": {name: name for name in names}}))
    fulmen("new", "campfire")
    effects = {"a": {"file": "campfire.yaml"}, "b": "Campfire"}
    report = json.loads(fulmen("check", save("s.yaml", {"effects": effects}), "--json").stdout)
    assert report["effects"] == ["a", "a.coals", "a.embers", "b", "b.coals", "b.embers"]
    assert {"a.flames", "b.flames"} < set(report["emitters"])


def test_paths_start_from_the_file_that_says_them():
    save("lib/in.yaml", {"emitters": {"a": {"burst": 1, "image": "own.png"}}})
    save("shot/s.yaml", {"effects": {"e": {"file": "../lib/in.yaml",
                                           "set": {"emitters.a.alpha_map": "mask.png"}}}})
    assert [line.split("'")[1] for line in mistakes("shot/s.yaml") if "error" in line] == [
        "shot/mask.png", "shot/../lib/own.png"]
    for name in "lib/own.png", "shot/mask.png":
        Image.new("RGB", (2, 2)).save(name)
    fulmen("check", "shot/s.yaml")
    assert "'shot/own.png'" in mistakes(
        "shot/s.yaml", "--set", "effects.e.emitters.a.image=own.png")[0]


def test_what_only_the_outermost_scene_uses_need_not_exist():
    fulmen("check", placing("", PUFF + "plate: gone.png\ncamera: {file: gone.glb}\n"
                            "holdouts: {h: gone.obj}\nlight: {color: red}"))


def test_a_mistake_is_told_once_with_what_brought_it_in():
    save("lib/in.yaml", "emitters:\n  a: {burst: 1, lifetme: 2}")
    save("lib/mid.yaml", "effects:\n  a: {file: in.yaml}\n  b: {file: ./in.yaml, seed: 4}")
    save("s.yaml", "effects:\n  a: {file: lib/mid.yaml}\n  b:\n    file: lib/in.yaml\n"
                   "    set: {emitters.a.speed: fast}")
    assert mistakes("s.yaml") == [
        "s.yaml:5:29: error: 'speed' must be a number, not 'fast'",
        "lib/in.yaml:2:17: error: unknown field 'lifetme' (did you mean 'lifetime'?)",
        "lib/mid.yaml:2:13: note: lib/in.yaml is placed here",
        "s.yaml:2:13: note: lib/mid.yaml is placed here"]


def test_the_note_names_the_effect_that_caused_the_mistake():
    save("in.yaml", "emitters: {a: {burst: 1, lifetime: forever, forces: {f: curl}}}")
    save("s.yaml", "effects:\n  a: {file: in.yaml}\n  b: {file: in.yaml, time_scale: 1e5}")
    error, note = mistakes("s.yaml")
    assert error.startswith("in.yaml:1:26: ") and "steps in one life" in error
    assert note.startswith("s.yaml:3:13: note")


RAIN = "emitters: {a: {rate: 1e6, lifetime: 1e3}}"
DROPS = "emitters: {drops: {rate: 1000}}\n"
REFUSED = {
    "has both `file` and `preset`": ("preset: storm",),
    "'time_scale' only applies without `time`": ("time_scale: 2, time: {keys: {0: 0, 1: 1}}",),
    "'start' must be a number, or {min": ("start: {keys: {0: 1}}",),
    "'scale' must be above 0": ("scale: {min: 0, max: 1}",),
    "'scale' must stay above 0": ("scale: {keys: {0: 0.01, 1: 9}, ease: in_back}",),
    "'radius' must be constant": ("shape: {type: disc, radius: {min: 1, max: 2}}",),
    "'at' must list one or more": ("at: []",),
    "'at' cannot go with `parent`": ("at: [[0, 0]], parent: drops", PUFF, DROPS),
    "'trigger' only applies with `parent`": ("trigger: birth",),
    "are birth, bounce and death": ("parent: drops, trigger: impact", PUFF, DROPS),
    "has no `floor`": ("parent: drops, trigger: bounce", PUFF, DROPS),
    "parents form a cycle": ("parent: e.z",),
    "'e' is an effect; name an emitter": ("parent: e",),
    "(did you mean 'e.sparks'?)": ("parent: e.sparkz", "emitters: {sparks: {burst: 1}}"),
    "of its own file": ("", PUFF, "emitters: {b: {parent: e.a, burst: 1}}"),
    "an effect is named 'e' too": ("", PUFF, "emitters: {e: {burst: 1}}"),
    "belong to the effect 'e'": ("", PUFF, "lightning: {e.a: {}}"),
    "'set' must be a map": ("set: [1]",),
    "only applies in the outermost scene": ("set: {bloom.strength: 1}",),
    "unknown name under 'emitters'": ("set: {emitters.nothing.rate: 1}",),
    "the scene is empty": ("", ""),
    "as an effect with `attach`": ("set: {emitters.b: {parent: a, burst: 1, attach: true}}",),
    "(did you mean 'forever'?)": ("set: {emitters.a.lifetime: forevr}",),
    "'reverse' cannot go": ("", "emitters: {a: {burst: 1, lifetime: forever, reverse: true}}"),
    "'ease' cannot go": ("", "emitters: {a: {burst: 1, lifetime: forever, ease: in_quad}}"),
    "so it has no death": ("parent: b", PUFF, "emitters: {b: {burst: 1, lifetime: forever}}"),
    "of them for 'e.a'": ("copies: 100", RAIN),
    "about 200 million live": ("start: -198", RAIN),
    "live particles": ("time: {keys: {0: 0, 1: 500, 2: 0}}", RAIN),
    "copies of effects are alive": ("parent: drops, copies: 20", PUFF, DROPS),
    "never end": ("parent: drops", "emitters: {a: {rate: 1}}", DROPS + "loop: true"),
    "with this effect about": ("copies: 5000",),
    "time runs so fast": ("time_scale: 1e6, set: {time_scale: 1e6}",),
}


@pytest.mark.parametrize("words", REFUSED)
def test_refusals(words):
    errors = [line for line in mistakes(placing(*REFUSED[words])) if ": error: " in line]
    assert len(errors) == 1 and words in errors[0], errors


@pytest.mark.parametrize("words, effects", [
    ("places nothing", "e: {scale: 2}"), ("(did you mean 'campfire'?)", "e: campfir"),
    ("write `file`", "e: fire.yaml"), ("cannot hold a dot", "a.b: storm"),
    ("cannot open 'gone.yaml'", "e: {file: gone.yaml}"), ("is not a file", "e: {file: .}")])
def test_refused_sources(words, effects):
    (error,) = mistakes(save("s.yaml", f"effects: {{{effects}}}"))
    assert words in error


@pytest.mark.parametrize("arguments", [
    ("copies: 100, time_scale: 0.1", RAIN),
    ("copies: 100, start: 1.9", RAIN),
    ("parent: drops, duration: 0.5", "emitters: {a: {rate: 1}}", DROPS + "loop: true"),
    ("parent: drops", "emitters: {a: {rate: 1}}", DROPS),
    ("start: -1000", "loop: true\nemitters: {a: {burst: 6e7, lifetime: forever}}"),
    ("set: {emitters.a.facing: camera}", "emitters: {a: {burst: 1, facing: velocity, stretch: 1}}"),
    ("set: {emitters.a.inherit_velocity: 1}",),
    ("set: {emitters.a.lit: true}", PUFF, "light: {color: red}")])
def test_accepted(arguments):
    fulmen("check", placing(*arguments))


def test_copies_that_never_end_need_a_parent_that_began():
    scene = save("s.yaml", {"effects": {"sky": "thunderstorm",
                                        "fire": {"preset": "campfire", "parent": "sky.strikes"}}})
    assert "never end" in mistakes(scene)[0]
    fulmen("check", scene, "--set", "effects.sky.loop=false")
    ended = "--set", "effects.fire.duration=2"
    fulmen("check", scene, *ended, status=2)  # its coals live forever
    fulmen("check", scene, *ended, "--set", "effects.fire.effects.coals=null")


def test_effects_that_take_turns_do_not_share_a_limit():
    save("in.yaml", "lightning: {z: {growth: breakdown, segments: 40000}}")
    scene = save("s.yaml", "effects: {a: {file: in.yaml}, b: {file: in.yaml, start: 1}}")
    fulmen("check", scene)
    assert "breakdowns" in mistakes(scene, "--set", "effects.b.start=0.1")[0]


@pytest.mark.parametrize("path", ["s.yaml", "./lib/../s.yaml", "here/here/s.yaml", "link.yaml"])
def test_a_cycle_is_refused_however_it_is_spelled(path):
    Path("lib").mkdir()
    Path("here").symlink_to(".")
    Path("link.yaml").symlink_to("s.yaml")
    save("in.yaml", {"effects": {"back": {"file": path}}})
    assert "effects form a cycle" in mistakes(save("s.yaml", "effects: {e: {file: in.yaml}}"))[0]


def nest(levels, entries):
    """`entries` gives the fields of each effect of a level."""
    save("0.yaml", PUFF)
    for level in range(1, levels + 1):
        save(f"{level}.yaml", {"effects": {f"e{i}": {"file": f"{level - 1}.yaml", **fields}
                                           for i, fields in enumerate(entries(level))}})
    return f"{levels}.yaml"


@pytest.mark.parametrize("words, levels, entries", [
    ("8 levels", 9, lambda level: [{}]),
    ("50000 emitters, bolts and effects", 8, lambda level: [{}] * 30),
    ("1000 scenes", 8, lambda level: [{"seed": i * 30 ** level} for i in range(30)]),
    ("copies of effects", 8, lambda level: [{"copies": 10}])])
def test_nesting_that_multiplies_is_refused(words, levels, entries):
    errors = [line for line in mistakes(nest(levels, entries)) if ": error: " in line]
    assert len(errors) == 1 and words in errors[0], errors


def test_depth_counts_for_a_scene_that_is_already_loaded():
    fulmen("check", nest(8, lambda level: [{}]))
    assert "8 levels" in mistakes("8.yaml", "--set", "effects.z={file: 0.yaml}", "--set",
                                  "effects.z.effects.y={file: 7.yaml}")[0]


def test_a_large_file_cannot_be_bound_again_and_again():
    save("in.yaml", {"x-data": [0] * 100000})
    effects = {f"e{i}": {"file": "in.yaml", "seed": i} for i in range(30)}
    assert "2 million values" in mistakes(save("s.yaml", {"effects": effects}))[0]


def test_layers_are_effects_and_what_is_in_them():
    save("in.yaml", {"emitters": {"a": STILL}, "lightning": {"z": {}}})
    save("mid.yaml", {"effects": {"left": {"file": "in.yaml"}}})
    scene = stage(STILL, effects={"camp": {"file": "mid.yaml"}}, **TINY)
    render(scene, "--layers", "all,camp.left", "-o", "out/{layer}.png")
    assert {path.stem for path in Path("out").iterdir()} == {
        "full", "glow", "depth", "a", "camp.left", "camp.left.a", "camp.left.z"}
    assert "'camp.left'" in render(scene, "--layers=camp.lefy", "-o", "x.exr", status=2).stderr


def test_frames_go_stale_with_what_an_inner_file_draws():
    inner = {"emitters": {"a": STILL}}
    save("lib/in.yaml", inner)
    scene = stage(effects={"e": {"file": "lib/in.yaml"}}, **TINY)
    render(scene, "-o", "f.png")
    shutil.move("lib", "moved")
    save("moved/in.yaml", {**inner, "camera": {"fov": 9}, "size": [8, 8], "bloom": 3})
    arguments = "verify", "scene.json", "-o", "f.png", "--set", "effects.e.file=moved/in.yaml"
    fulmen(*arguments)
    save("moved/in.yaml", {**inner, "seed": 2})
    fulmen(*arguments, status=1)


def test_an_output_cannot_replace_an_inner_file():
    save("in.png", PUFF)
    scene = stage(effects={"e": {"file": "in.png"}}, **TINY)
    assert "would overwrite" in render(scene, "-o", "in.png", status=2).stderr
