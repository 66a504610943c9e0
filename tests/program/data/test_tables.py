"""Keys from the rows of a table."""
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose

from harness import STILL, centroid, fulmen, light_frame, render, stage, write_scene
from probes import RIDER, levels, places, places_in, refusal

TRACK = {"file": "track.csv", "columns": ["x", "y"]}
CLEAN = "frame,x,y\n1,-4.5,0\n3,-2.5,1\n5,1.5,3\n"
WANTED = [[-4.5, 0], [-3.5, 0.5], [-2.5, 1], [-0.5, 2], [1.5, 3], [1.5, 3]]
SAVED = {
    "clean": CLEAN,
    "mark and CRLF": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "UTF-16 with tabs": CLEAN.replace(",", "\t").encode("utf-16"),
    "Latin-1": CLEAN.replace("y\n", "y,H\xf6he\n").encode("latin-1"),
    "decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "quoted decimal commas": 'frame,x,y\n1,"-4,5",0\n3,"-2,5",1\n5,"1,5",3\n',
    "sep line": "sep=|\n" + CLEAN.replace(",", "|"),
    "untidy header": CLEAN.replace("frame,x,y", ' Frame , "X (px)" ,Y '),
    "title and units": "Shot 12,,\nfps,10,\n,,\n" + CLEAN.replace("y\n", "y\n,m,m\n"),
    "comments and blanks": '# a 5" lens\n' + CLEAN.replace("\n3", "\n\n# lost\n3") + ",,\nEnd\n",
    "NumPy": "# " + CLEAN.replace(",", "  "),
    "gaps": CLEAN + "2,,\n4,NaN,#N/A\n6\n",
    "unsorted and repeated": "frame,x,y\n5,1.5,3\n1,-4.5,0\n3,\u22122.5,1\n1,-4.5,0",
    "seconds": "time,x,y\n0,-4.5,0\n0.2,-2.5,1\n0.4,1.5,3\n",
    "milliseconds": "Time [ms],x,y\n0,-4.5,0\n200,-2.5,1\n400,1.5,3\n",
    "a row a frame": "x,y\n-4.5,0\nNaN,NaN\n-2.5,1\n-0.5,2\n1.5,3\n",
}


def save(content):
    Path("track.csv").write_bytes(content if isinstance(content, bytes) else content.encode())


@pytest.mark.parametrize("name", SAVED)
def test_a_table_reads_the_same_however_it_was_saved(name):
    save(SAVED[name])
    assert_allclose(places(TRACK, "1-6"), WANTED, atol=0.01)


@pytest.mark.parametrize("content, settings", [
    (CLEAN.split("\n", 1)[1], {"columns": [2, 3], "frame": 1}),
    ("f,x,y\n0,-4.5,0\n4,-2.5,1\n8,1.5,3\n", {"frame": "f", "first_frame": 0, "fps": 20}),
    ("t,x,y\n7,-4.5,0\n7.2,-2.5,1\n7.4,1.5,3\n", {"time": "t", "start": -7}),
    ("frame;x;y\n1;550;0\n3;750,0;-1\n5;1.150;-3\n", {"scale": [0.01, -1], "offset": [-10, 0]}),
    ("t,x,y\n9,-4.5,0\n9,-2.5,1\n9,1.5,3\n", {"frame": "row", "fps": 5})])
def test_settings_fit_a_table_to_the_scene(content, settings):
    save(content)
    assert_allclose(places({**TRACK, **settings}, "1-6"), WANTED, atol=0.01)


@pytest.mark.parametrize("content, words", [
    ('frame,x,y\n1,"1,234",0\n', "track.csv:2: the comma in '1,234' may mark"),
    ("frame,x,y\n1,1,5,0\n", "track.csv:2: the row has 4 cells"),
    ("frame,x,y\n1,0,0\n2,3px,0\n3,0,0\n", "track.csv:3: '3px' in column 2 is not a number"),
    ("frame,x,y\n1,0,0\n1,2,0\n", "track.csv:3: the row is at the same time as line 2"),
    ("frame,x,y\n1,0,0\n,2,0\n", "track.csv:3: the row has no frame"),
    ("x,y\n0,0\n,\n1,1\n", "track.csv:3: with no `time` or `frame` column, this empty row"),
    ("x,y\n-,-\n1,1\n", "track.csv:2: with no `time` or `frame` column, this empty row"),
    ("timestamp,x,y\n5,0,0\n", "does the column 'timestamp' time the rows?"),
    ("frame,u,v\n1,0,0\n", "no column 'x'; it has 'frame', 'u', 'v'"),
    ("frame,x,y,x\n1,0,0,0\n", "columns 2 and 4 are both named 'x'"),
    ('frame,x,y\n1,"0,0\n2,0,0\n', "track.csv:2: a quote is never closed"),
    ("frame,x,y\n", "holds no rows of numbers"),
    ("1," * 20000, "limit of 16384 columns")], ids=range(13))
def test_doubt_gets_a_located_message(content, words):
    save(content)
    assert words in refusal(stage(points={"hand": TRACK}))


def test_frames_follow_first_frame_and_the_declared_rate():
    save("frame,x,y\n1001,-4.5,0\n1003,-2.5,1\n1005,1.5,3\n")
    assert_allclose(places(TRACK, "1001-1011x2", "--fps=20", first_frame=1001), WANTED, atol=0.01)
    inner = write_scene(stage({**RIDER, "follow": TRACK}, first_frame=1001), "inner.json")
    assert_allclose(places_in(stage(effects={"e": {"file": inner}}, fps=5), "1-3"), WANTED[::2],
                    atol=0.01)
    checked = fulmen("check", write_scene(stage(points={"hand": TRACK})))
    assert "in none of the scene's frames; set `first_frame`" in checked.stderr


def test_smoothing_takes_out_jitter_without_lag():
    save("time,x,y\n" + "".join(f"{n / 10},{n / 5 - 3},{(-1) ** n}\n" for n in range(31)))
    found = places({**TRACK, "smooth": 0.8}, "11-20")
    assert_allclose(found, [[n / 5 - 3, 0] for n in range(10, 20)], atol=0.02)


def test_ease_and_path_act_as_beside_keys():
    save(CLEAN)
    keys = {"0": [-4.5, 0], "0.2": [-2.5, 1], "0.4": [1.5, 3]}
    for setting in {"ease": "hold"}, {"path": "smooth"}:
        assert_allclose(places({**TRACK, **setting}, "2,4"),
                        places({"keys": keys, **setting}, "2,4"), atol=0.001)


def test_a_loop_closes_across_its_seam():
    ring = 4 * np.exp(2j * np.pi * np.arange(10) / 10)
    save("x,y\n" + "".join(f"{place.real},{place.imag}\n" for place in ring))
    middle = (ring[0] + ring[-1]) / 2
    assert_allclose(places(TRACK, 20, "--fps=20", loop=True), [[middle.real, middle.imag]],
                    atol=0.01)


def test_numbers_and_colours():
    save("frame,gain,tint\n1,0.5,red\n3,1.5,#0000ff\n")
    gain = {"file": "track.csv", "column": "gain"}
    assert_allclose(levels(gain, "1-3"), [0.5, 1, 1.5], rtol=0.02)
    tinted = {**STILL, "start": 0.1, "color": {"file": "track.csv", "column": "tint"}}
    light = light_frame(stage(tinted), 3)[..., :3].sum(axis=(0, 1))
    assert_allclose(light / light.sum(), [0.5, 0, 0.5], atol=0.01)
    message = refusal(stage({**STILL, "opacity": gain}))
    assert "track.csv:3: 'opacity' must be from 0 to 1, not 1.5" in message
    assert "1 column cannot give" in refusal(stage(points={"p": gain}))


def test_set_and_the_fingerprint_reach_a_table():
    save(CLEAN)
    assert_allclose(places(TRACK, 1, "--set", "emitters.a.follow.scale=2"), [[-9, 0]], atol=0.01)
    scene = stage({**RIDER, "follow": TRACK})
    render(scene, "--frames=1", "-o", "f.png")
    fulmen("verify", "scene.json", "--frames=1", "-o", "f.png")
    save(CLEAN.replace("1.5", "2.5"))
    fulmen("verify", "scene.json", "--frames=1", "-o", "f.png", status=1)


def test_a_preset_brings_its_table():
    fulmen("check", write_scene(stage(effects={"word": "sparkler"})))
    fulmen("new", "sparkler")
    fulmen("check", "sparkler.yaml")


MOVING = {"position": {"keys": {"0": [-6, 2, 9], "1": [5, 4, 12]}}, "look_at": "aim",
          "roll": {"wiggle": 20}, "fov": {"keys": {"0": 50, "1": 70}}}


@pytest.mark.parametrize("settings, camera, fields", [
    ({"distance": 7}, MOVING, {}),
    ({"plane": {"position": [0, 0, -2], "normal": [0.2, 0, 1]}}, MOVING, {"time_scale": 0.5}),
    ({"pixels": "bottom_left", "size": [400, 400], "scale": [2, -2], "offset": [0, 400]},
     {"projection": "orthographic", "height": 30}, {})])
def test_a_pixel_track_stays_on_its_pixels(settings, camera, fields):
    save("frame,x,y\n1,50,40\n10,140,130\n")
    points = {"hand": {**TRACK, "pixels": "top_left", **settings}, "aim": [1, 0, 0]}
    scene = stage({**RIDER, "follow": "hand", "size": 0.5}, points=points, camera=camera, **fields)
    wanted = [[n - 5, 6 - n] for n in range(10)]
    assert_allclose(places_in(scene), wanted, atol=0.02)


def test_a_pixel_track_keeps_its_place_at_another_size():
    save("x,y\n100,80\n")
    track = {**TRACK, "pixels": "top_left", "distance": 5}
    scene = write_scene(stage({**RIDER, "follow": track}, size=[400, 400]))
    raw = fulmen("render", scene, "--frames=1", "--size=200x200", "-o", "-", "--format=raw",
                 "--depth=32", text=False).stdout
    frame = np.frombuffer(raw, np.float32).reshape(200, 200, 4)
    assert_allclose(centroid(frame[..., 0]), [-5, 6], atol=0.005)


def test_pixel_tracks_that_cannot_work():
    save(CLEAN)
    track = {**TRACK, "pixels": "top_left"}
    assert "camera cannot follow" in refusal(stage(points={"p": track}, camera={"look_at": "p"}))
    assert "camera cannot follow" in refusal(stage(camera={"look_at": track}))
    behind = {**track, "plane": {"position": [0, 0, 20]}}
    assert "in frame 1 the tracked pixel does not show" in refusal(stage(points={"p": behind}))
    inner = write_scene(stage(points={"p": track}), "inner.json")
    assert "outermost scene" in refusal(stage(effects={"e": {"file": inner}}))
