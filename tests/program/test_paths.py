"""Paths from text, drawings and points, seen by the arcs and points that follow them."""
import gzip
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageFilter

from harness import (STILL, centroid, fulmen, light_frame, light_frames, mean_of_instants,
                     misplaced, png_frame, stage, world_grid, write_scene)

# An arc that lies exactly on its path.
TRACE = {"type": "arc", "along": "p", "width": 0.3, "color": "white", "intensity": 1, "strands": 1,
         "branches": 0, "jaggedness": 0, "writhe": 0, "flicker": 0, "sheath": 0, "head": 0}
BEND = {"points": [[-5, -5], [5, -5], [5, 5]]}
SQUARE = [[-5, -5], [5, -5], [5, 5], [-5, 5]]
WRITING = {"keys": {0: 0, 1: 1}}


def traced(path, *emitters, arc={}, **fields):
    return stage(*emitters, paths={"p": path}, lightning={"arc": {**TRACE, **arc}}, **fields)


def red(scene, number=1):
    return light_frame(scene, number)[..., 0]


def bounds(channel):
    x, y = (axis[channel > 0.3 * channel.max()] for axis in world_grid())
    return [x.min(), x.max(), y.min(), y.max()]


def near(wanted, within=0.25):
    return pytest.approx(wanted, abs=within)


def at(channel, x, y):
    xs, ys = world_grid()
    return channel[np.hypot(xs - x, ys - y) < 0.3].max()


def same_lines(first, second):
    def lies_on(a, b):
        grown = Image.fromarray(np.uint8(b > 0.2)).filter(ImageFilter.MaxFilter(3))
        return (a > 0.4).any() and np.asarray(grown)[a > 0.4].all()
    return lies_on(first, second) and lies_on(second, first)


def refusal(scene):
    return fulmen("check", write_scene(scene), status=2).stderr


def svg(body, root='viewBox="0 0 100 100"'):
    return ('<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
            f'{root}>{body}</svg>')


def drawing(content, **fields):
    Path("a.svg").write_bytes(content if isinstance(content, bytes) else content.encode())
    return {"file": "a.svg", "height": 10, **fields}


def travelling(path, progress, time):
    dot = {**STILL, "start": time, "position": "pen"}
    scene = stage(dot, paths={"p": path}, points={"pen": {"along": "p", "progress": progress}})
    return centroid(red(scene, 10))


@pytest.mark.parametrize("path, progress, time, place", [
    (BEND, WRITING, 0.25, [0, -5]),
    (BEND, {"keys": {0: 1, 1: 0}}, 0.25, [5, 0]),
    (BEND, {**WRITING, "ease": "in_quad"}, 0.8, [5, -2.2]),
    (BEND, {"keys": {0: -1, 1: 3}}, 0.8, [5, 5]),
    (BEND, 0.6, 0, [5, -3]),
    ({**BEND, "rotation": 90, "position": [1, 0, 0]}, 0, 0, [6, -5]),
    ({"points": SQUARE, "closed": True}, {"keys": {0: 0, 1: 4}}, 0.6, [5, 1]),
    ({"points": SQUARE, "closed": True}, {"keys": {0: 0, 1: -4}}, 0.6, [1, 5]),
    ({"points": SQUARE, "closed": True, "smooth": True}, 0.125, 0, [0, -50 ** 0.5])])
def test_a_point_travels_by_length(path, progress, time, place):
    assert travelling(path, progress, time) == near(place, 0.05)


def test_a_placed_scene_has_the_points_of_its_own_paths():
    write_scene(stage({**STILL, "position": "pen"}, paths={"p": BEND},
                      points={"pen": {"along": "p"}}), "inner.json")
    frame = red(stage(effects={"a": {"file": "inner.json"},
                               "b": {"file": "inner.json", "set": {"paths.p.position": [9, 0]}}}))
    assert at(frame, -5, -5) > 0.5 and at(frame, 4, -5) > 0.5


def test_text_is_centred_and_fits_its_height_and_width():
    assert bounds(red(traced({"text": "Og", "height": 8})))[2:] == near([-4, 4])
    assert bounds(red(traced({"text": "WIDE", "height": 8, "width": 12})))[:2] == near([-6, 6])


@pytest.mark.parametrize("font", ["DejaVu Sans Bold", "DejaVu Serif"])
def test_capitals_keep_their_height_until_the_text_does_not_fit(font):
    def extent(text, **fields):
        path = {"text": text, "font": font, "capital_height": 5, "width": 16, **fields}
        return bounds(red(traced(path)))
    assert extent("HE")[2:] == near([-2.5, 2.5])
    assert extent("HÉ")[:2] == near(extent("HE")[:2], 0.11) == extent("HE\nHE")[:2]
    assert extent("THE LONG ONE")[:2] == near([-8, 8])
    assert extent("HE\nHE", height=6)[2:] == near([-3, 3])


@pytest.mark.parametrize("text, side", [("NORTH", -1), ("שלום", 1), ("بحر كبير", 1)])
def test_text_is_written_the_way_it_is_read(text, side):
    assert side * centroid(red(traced({"text": text, "width": 16}, arc={"progress": 0.1})))[0] > 3


@pytest.mark.parametrize("align, side", [("left", -1), ("center", 0), ("right", 1)])
def test_lines_are_aligned_and_written_from_the_top(align, side):
    lines = {"text": "I\nWWW", "width": 16, "align": align}
    x, y = centroid(red(traced(lines, arc={"progress": 0.05})))
    assert x == near(7 * side, 1) and y > 1


def test_joined_and_overlapping_letters_have_one_outline():
    for path in {"text": "ـــ"}, {"text": "___", "letter_spacing": -0.1}:
        frame = red(traced({**path, "width": 18}, arc={"width": 0.15}))
        assert frame[100, 20:180].max() < 0.05 < frame[100].max()


def test_text_has_no_markup():
    plain, marked = (red(traced({"text": text, "width": 16})) for text in ("A", "<b>A</b>"))
    assert not same_lines(plain, marked)


def font_file(name):
    return subprocess.check_output(["fc-match", "-f", "%{file}", name], text=True)


def test_a_font_goes_by_any_of_its_names_or_by_its_file():
    shutil.copy(font_file("DejaVu Serif:bold"), "own.ttf")
    first, *others = (red(traced({"text": "Tg", "height": 9, "font": font})) for font in
                      ("own.ttf", "DejaVu Serif Bold", "dejavuserif-bold", "DejaVu Serif"))
    assert [np.array_equal(first, other) for other in others] == [True, True, False]


def test_the_fonts_content_counts_in_the_fingerprint():
    stamps = set()
    for tail in b"", b"", b"\0\0\0\0":
        Path("own.ttf").write_bytes(Path(font_file("DejaVu Sans")).read_bytes() + tail)
        png_frame(traced({"text": "A", "font": "own.ttf"}))
        stamps.add(Path("frame.png").read_bytes())
    assert len(stamps) == 2


BOX = '<path d="M20 20H80V60H20Z"/>'
RING = '<circle cx="50" cy="50" r="30"/>'
ELL = '<path d="M20 10v80h60" fill="none" stroke="red"/>'
FAR = '<path d="M1 90h9v9z" %s/>'
HOLED = '<path d="M20 20H80V60H20Z M30 30V50H50V30Z"/>'
SAME_DRAWINGS = {
    "rect": (BOX, '<rect x="20%" y="15pt" width="0.625in" height="40px"/>'),
    "compact": (BOX, '<path d="m2e1,20 30-.0.3e2 0v40l-60 0z"/>'),
    "transforms": (BOX, '<g transform="translate(50,40)scale(2)"><g transform="rotate(90)">'
                        '<polygon points="-10-15 10-15 10 15-10 15"/></g></g>'),
    "skew": ('<path d="M0 0h20l30 30H30z"/>',
             '<rect width="20" height="30" transform="skewX(45)"/>'),
    "overlap": (BOX, '<rect x="20" y="20" width="40" height="40"/><path d="M40 20V60H80V20Z"/>'),
    "arcs": (RING, '<path d="M20 50a30 30 0 1030-30A30 30 0 0020 50z"/>'),
    "small radii": (RING, '<path d="M20 50a1 1 0 0 1 60 0 1 1 0 0 1-60 0"/>'),
    "turned arcs": ('<ellipse rx="30" ry="15" transform="translate(50 50) rotate(90)"/>',
                    '<path d="M50 20A30 15 90 0 1 65 50A30 15 90 1 1 50 20"/>'),
    "round corners": (RING, '<rect x="9" y="9" width="60" height="60" rx="99"/>'),
    "smooth cubic": ('<path d="M9 50C9 9 50 9 50 50C50 91 90 91 90 50"/>',
                     '<path d="M9 50c0-41 41-41 41 0s40 41 40 0"/>'),
    "smooth quadratic": ('<path d="M10 50Q30 0 50 50Q70 100 90 50"/>',
                         '<path d="M10 50q20-50 40 0t40 0"/>'),
    "symbol": (HOLED, '<symbol id="s" viewBox="0 0 1 1"><path d="M0 0H1V1H0z"/></symbol>' + BOX
               + '<use xlink:href="#s" x="25" y="30" width="30" height="20" fill="#FFF"/>'),
    "even-odd": (HOLED, '<path style="fill-rule:evenodd" d="M20 20H80V60H20Z M30 30H50V50H30Z"/>'),
    "nonzero": (BOX, '<path d="M20 20H80V60H20Z M30 30H50V50H30Z"/>'),
    "classes": (ELL, '<style><![CDATA[path{fill:red}/*{*/.a,.b{fill:none;stroke:#000}]]></style>'
                     '<path class="x b" fill="red" d="M20 10v80h60"/>'),
    "hidden": (BOX, BOX + '<g style="display:none">%s</g>' % (FAR % "") + FAR % 'opacity="0"'
               + FAR % 'visibility="hidden"' + FAR % 'fill="none"' + '<circle cx="-50" r="9"/>'
               + "".join(f"<{tag}>{FAR % ''}</{tag}>" for tag in ("defs", "mask", "clipPath"))),
    "background": (BOX, '<rect width="100" height="100" fill="#1e1e1e"/>' + BOX),
    "clipped fill": (BOX, f'<clipPath id="c">{BOX}</clipPath>'
                          '<circle cx="50" cy="50" r="49" clip-path="url(#c)"/>'),
    "clipped stroke": (ELL, '<clipPath id="c"><rect y="10" width="80" height="90"/></clipPath><path'
                            ' d="M20 0v90h75" fill="none" stroke="red" clip-path="url(#c)"/>')}


@pytest.mark.parametrize("name", SAME_DRAWINGS)
def test_drawings_that_look_the_same_give_the_same_path(name):
    assert same_lines(*(red(traced(drawing(svg(body)))) for body in SAME_DRAWINGS[name]))


ILLUSTRATOR = f'''<?xml version="1.0" encoding="iso-8859-1"?>
<!DOCTYPE svg PUBLIC "-//W3C//DTD SVG 1.1//EN" "svg11.dtd" [
<!ENTITY ns_svg "http://www.w3.org/2000/svg"><!ENTITY ns_ai "urn:ai">]>
<svg xmlns="&ns_svg;" xmlns:i="&ns_ai;" viewBox="0 0 100 100"><switch>
<foreignObject requiredExtensions="&ns_ai;"><i:pgfRef/></foreignObject>
<g id="\xe9" i:extraneous="self">{ELL}</g></switch><i:pgf>data</i:pgf></svg>'''


@pytest.mark.parametrize("content", [
    svg(ELL).encode("utf-8-sig"), svg(ELL).encode("utf-16"), gzip.compress(svg(ELL).encode()),
    ILLUSTRATOR.encode("latin-1"), svg(ELL, 'width="210mm" height="297mm"'), f"<svg>{ELL}</svg>"],
    ids=["bom", "utf-16", "svgz", "illustrator", "no viewBox", "bare"])
def test_a_stroke_is_written_as_it_was_drawn_however_it_is_saved(content):
    half = red(traced(drawing(content, height=8), arc={"progress": 0.5}))
    assert bounds(half) == near([-3, -3, -3, 4])


def test_another_file_is_never_read_into_a_drawing():
    Path("other.xml").write_text(RING)
    outside = '<!DOCTYPE svg [<!ENTITY e SYSTEM "other.xml">]>' + svg("&e;")
    assert "no visible shape" in refusal(traced(drawing(outside)))


def test_part_takes_one_layer():
    layers = svg(f'<g xmlns:ink="urn:ink" ink:label="Top one">{BOX}</g>{RING}')
    assert bounds(red(traced(drawing(layers, part="Top one")))) == near([-7.5, 7.5, -5, 5])


def test_what_is_left_out_of_a_drawing_is_told():
    scene = traced(drawing(svg(BOX + "\n<text><tspan>Inc.</tspan></text>")))
    assert "line 2 has live text" in fulmen("check", write_scene(scene)).stderr


DOUBLING = "".join(f'<g id="g{i}"><use href="#g{i + 1}"/><use href="#g{i + 1}"/></g>'
                   for i in range(40))
STAR = " ".join(f"{50 + 40 * np.cos(i * 3):.3f},{50 + 40 * np.sin(i * 3):.3f}" for i in range(999))
BAD_DRAWINGS = {
    "live text": svg("<text>A</text>"), "a picture": svg('<image href="a.png"/>'),
    "not an SVG": "%PDF-1.4", "broken XML": svg(BOX)[:-3], "damaged": gzip.compress(b"<svg/>")[:-9],
    "cannot read its outline at 'L5'": svg('<path d="M0 0L5"/>'),
    "its transform": svg('<g transform="spin(3)"/>'),
    "holds itself": svg('<g id="a"><use href="#a"/></g>'), "every <use>": svg(DOUBLING),
    "a coordinate": svg('<circle r="1e999"/>'), "cross each": svg(f'<polygon points="{STAR}"/>'),
    "32 MB": gzip.compress(b" " * (33 << 20), 1)}


@pytest.mark.parametrize("words", BAD_DRAWINGS)
def test_a_bad_drawing_is_refused_with_its_cause(words):
    message = refusal(traced(drawing(BAD_DRAWINGS[words])))
    assert words in message and "a.svg" in message and message.count("error:") == 1


@pytest.mark.parametrize("path, arc, words", [
    ({"text": "A", "font": "DejaVu Snas"}, {}, "not installed (did you mean 'DejaVu Sans'"),
    ({"text": "A", "font": "sans-serif"}, {}, "'sans-serif' is not installed"),
    ({"text": "A", "font": "./scene.json"}, {}, "is not a font"),
    ({"text": "A雷"}, {}, "has no character '雷' (U+96F7)"),
    ({"text": "  "}, {}, "nothing but spaces"),
    ({"text": "A" * 5001}, {}, "limit of 5000"),
    ({"text": "A", **BEND}, {}, "exactly one of"),
    ({"points": [[1, 1]]}, {}, "two points"),
    ({"points": [[1, 1], [1, 1]]}, {}, "no length"),
    ({**BEND, "height": 2}, {}, "'height' only applies"),
    (BEND, {"along": "P"}, "unknown path 'P' (did you mean 'p'"),
    (BEND, {"to": [1, 2, 3]}, "'to' only applies without `along`")])
def test_a_bad_path_is_refused_with_its_cause(path, arc, words):
    message = refusal(traced(path, arc=arc))
    assert words in message and message.count("error:") == 1


def test_an_arc_is_lit_between_erase_and_progress_and_not_across_gaps():
    two = drawing(svg('<path d="M10 10v80M90 10v80" stroke="red"/>'))
    frame = red(traced(two, arc={"erase": 0.25, "progress": 0.6}))
    assert at(frame, -5, -2) > 0.4 and at(frame, 5, 4) > 0.4
    assert at(frame, -5, 1) == at(frame, 5, 2) == frame[:, 60:140].max() == 0


def test_the_head_is_hot_and_cools_when_the_writing_is_done():
    scene = traced(BEND, arc={"head": 1, "width": 0.1, "progress": WRITING}, duration=2)
    writing, done = light_frames(scene, "9,18")[..., 0]
    assert at(writing, 5, 1) > 5 * at(writing, -4, -5)
    assert at(done, 5, 1) == pytest.approx(at(writing, -4, -5), rel=0.1)


def live(path, arc={}, **fields):
    return stage(paths={"p": path}, lightning={"arc": {"type": "arc", "along": "p", **arc}},
                 **fields)


def test_the_defaults_scale_with_the_path():
    small = red(live({"text": "OK", "height": 7}))
    large = red(live({"text": "OK", "height": 700}, camera={"position": [0, 0, 1000], "fov": 90}))
    assert misplaced(small[..., None], large[..., None]) < 0.03


def test_it_crawls_and_any_frame_stands_alone():
    scene = live({"text": "OK", "height": 7}, shutter=0.5)
    frames = light_frames(scene, "1-3")
    assert misplaced(frames[1], frames[2]) > 0.1
    assert np.array_equal(frames[2], light_frame(scene, 3))


def test_a_loop_has_no_seam():
    scene = live({"text": "OK", "height": 7}, {"rate": 3.3}, loop=True, fps=200)
    last, first = light_frames(scene, "200")[0], light_frame(scene, 1)
    assert 0 < misplaced(last, first) < 0.1


@pytest.mark.parametrize("motion", ["camera", "writing", "effect"])
def test_blur_is_the_mean_over_the_shutter(motion):
    sweep = {"keys": {0: [-20, 0, 0], 1: [20, 0, 0]}}
    scene = traced(BEND, arc={"progress": WRITING} if motion == "writing" else {}, shutter=0.5)
    if motion == "camera":
        scene["camera"] = {**scene["camera"], "look_at": sweep}
    if motion == "effect":
        scene = stage(shutter=0.5, effects={"e": {"file": write_scene(scene, "inner.json"),
                                                  "position": sweep}})
    assert misplaced(light_frame(scene, 6), mean_of_instants(scene, 6, 16)) < 0.04


def fired(path, trigger, progress):
    sparks = {**STILL, "burst": 100, "size": 0.3, "parent": "arc", "trigger": trigger}
    return red(traced(path, sparks, arc={"width": 0, "progress": progress}), 3)


def test_emitters_fire_on_the_written_part_and_at_its_head():
    assert bounds(fired(BEND, "channel", 0.25)) == near([-5, 0, -5, -5], 0.4)
    assert centroid(fired(BEND, "impact", 0.75)) == near([5, 0], 0.05)
    assert fired(BEND, "channel", 0).max() == 0
    assert fired({**BEND, "closed": True}, "impact", 1).max() == 0


def test_it_lights_smoke_where_it_is_written():
    puffs = [{**STILL, "position": [x, 3, 0], "lit": True} for x in (-7, 7)]
    frame = red(traced({"points": [[-8, 0], [8, 0]]}, *puffs, arc={"progress": 0.3},
                       light={"color": "black", "ambient": "black"}))
    assert at(frame, -7, 3) > 4 * at(frame, 7, 3) > 0


ZED = {"points": [[-8, 4], [8, 4], [-8, -4], [8, -4]]}


@pytest.mark.parametrize("arc, wanted", [
    ({"erase": 0.75, "erase_direction": [1, 0, 0]}, [4, 8, -4, 4]),
    ({"progress": 0.25, "progress_direction": [-3, 0, 0]}, [4, 8, -4, 4]),
    ({"progress": 0.5, "progress_direction": [0, 1, 0], "erase": 0.25,
      "erase_direction": [1, 0, 0]}, [-4, 8, -4, 0]),
    ({"progress": 0.25, "erase": 0.5, "erase_direction": [1, 0, 0]}, [0, 4.5, 4, 4])])
def test_writing_and_erasing_may_go_across_the_path(arc, wanted):
    assert bounds(red(traced(ZED, arc=arc))) == near(wanted, 0.35)
    sparks = {**STILL, "burst": 300, "size": 0.3, "parent": "arc", "trigger": "channel"}
    fired_on = red(traced(ZED, sparks, arc={**arc, "width": 0}), 3) > 0.1
    assert bounds(fired_on) == near(wanted, 0.4)


def test_a_front_strikes_wherever_it_meets_a_line():
    sparks = {**STILL, "size": 0.3, "parent": "arc", "trigger": "impact"}
    arc = {"width": 0, "rate": 200, "progress": 0.75, "progress_direction": [1, 0, 0]}
    frame = red(traced(ZED, sparks, arc=arc), 8)
    assert min(at(frame, 4, y) for y in (4, 2, -4)) > 0.3
    assert bounds(frame)[:2] == near([4, 4])


def test_a_direction_in_which_the_path_is_flat_is_refused():
    assert "is flat in the direction" in refusal(traced(ZED, arc={"erase_direction": [0, 0, 1]}))
