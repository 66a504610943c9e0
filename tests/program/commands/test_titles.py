"""Batches of titles, whose words come from the command line."""
import json
from pathlib import Path

import pytest

from harness import fulmen, render, stage, write_scene


def title(text="A"):
    letters = {"burst": 500, "speed": 0, "shape": {"type": "path", "along": "title"}}
    return stage(letters, paths={"title": {"text": text, "width": 15}})


def is_current(scene, *arguments):
    """Requires that the scene comes to the values that f.png was made from."""
    fulmen("verify", write_scene(scene), "--frames=1", "-o", "f.png", *arguments)


def names(*arguments):
    result = fulmen("verify", write_scene(title()), "--frames=1", *arguments, status=1)
    return [line.removeprefix("missing ") for line in result.stdout.splitlines()]


@pytest.mark.parametrize("typed, meant", [
    *[(text, text) for text in ("Take #1", "Act 2: Dawn", "*NEW*", "!go", "@me", "- a", "007", "no",
                                "null", "[x", "'TIS", '"A" or "B"')],
    (r"TWO\nLINES", "TWO\nLINES"), (r'"a, \"b\"\nc"', 'a, "b"\nc'), (r"'C:\new''s'", r"C:\new's"),
])
def test_typed_text_stays_the_users(typed, meant):
    render(title(meant), "--frames=1", "-o", "f.png")
    is_current(title(), "--set", f"paths.title.text={typed}")
    is_current(title(), "--vary", f"paths.title.text={typed}")


def test_typed_text_reaches_into_an_effect():
    placed = {"file": write_scene(title(), "inner.json")}
    render(stage(effects={"e": {**placed, "set": {"paths.title.text": "Take #1"}}}),
           "--frames=1", "-o", "f.png")
    is_current(stage(effects={"e": placed}), "--set", "effects.e.paths.title.text=Take #1")


def test_titles_are_parted_at_commas_and_named_by_their_words():
    listed = r"""paths.title.text=DON'T,[a, "TWO\nROWS, too",B\nC,Take #1"""
    assert names("--vary", listed, "-o", "{text}.png") == [
        "DON_T.png", "a.png", "TWO_ROWS_too.png", "B_C.png", "Take_1.png"]


def test_wrong_quotes_are_reported():
    result = fulmen("check", write_scene(title()), "--set", r'paths.title.text="a\qb"', status=2)
    assert "escape" in result.stderr


@pytest.mark.parametrize("written, warns", [
    ("Take #1", True), ("'Take #1'", False), ("Take # a remark", False), ("No#1", False)])
def test_text_that_a_comment_cuts_gets_a_warning(written, warns):
    Path("s.yaml").write_text(f"# \u00e9\npaths:\n  title:\n    text: {written}\n")
    assert ("s.yaml:4:11: warning: the text ends" in fulmen("check", "s.yaml").stderr) == warns


def test_titles_that_clean_to_one_name_are_numbered():
    arabic, hebrew = "\u0646\u0648\u0631", "\u05d0\u05d5\u05e8"
    listed = f"paths.title.text=WHAT?,WHAT!,WHAT~2,WHAT,{arabic},{hebrew}"
    assert names("--vary", listed, "-o", "{shot}.png") == [
        f"scene_{name}.png" for name in ("WHAT", "WHAT~2", "WHAT_2", "WHAT~3", arabic, hebrew)]


def test_values_that_join_to_one_name_are_numbered():
    assert names("--vary", "paths.title.text=a b,a", "--set", "paths.p2={text: x}",
                 "--vary", "paths.p2.text=c,b c", "-o", "{shot}.png") == [
        "scene_a_b_c.png", "scene_a_b_b_c.png", "scene_a_c.png", "scene_a_b_c~2.png"]


def test_check_finds_the_title_with_a_missing_glyph():
    arguments = "check", write_scene(title()), "--vary", "paths.title.text=A,\u6f22,B"
    result = fulmen(*arguments, status=2)
    assert "text=\u6f22" in result.stderr
    assert [line.split(": ok")[0] for line in result.stdout.splitlines()] == [
        "scene.json (scene_A)", "scene.json (scene_B)"]
    lines = map(json.loads, fulmen(*arguments, "--json", status=2).stdout.splitlines())
    assert [(line["shot"], line["ok"]) for line in lines] == [
        ("scene_A", True), ("scene_\u6f22", False), ("scene_B", True)]
