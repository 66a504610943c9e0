"""A mistake with an effect is answered with its remedy, and the remedy works."""
import re

import pytest

from harness import fulmen, write_scene


def said(effects, *arguments, status=2):
    scene = write_scene(f"effects: {{{effects}}}", "s.yaml")
    return fulmen("check", scene, *arguments, status=status).stderr


@pytest.mark.parametrize("fields, words", [
    ("size: 2", "mean 'scale'"), ("end: 2", "mean 'duration'"), ("color: red", "mean 'hue'"),
    ("follow: [1, 0, 0]", "mean 'position'"), ("loop: false", "mean 'set: {loop: ...}'"),
    ("time_scale: {keys: {0: 1, 1: 0}}", "give keys to `time`"),
    ("set: {time_scale: {keys: {0: 1, 1: 0}}}", "give keys to `time`"),
    ("set: {emitters: {flamez: {rate: 1}}}", "mean 'flames'"), ("scale: 0", "only a key may be 0"),
    ("parent: s.hit", "'s' has s.strikes, s.rain, s.sky.NAME")])
def test_a_wrong_field_is_led_to_the_right_one(fields, words):
    (error,) = said(f"s: thunderstorm, a: {{preset: campfire, {fields}}}").splitlines()
    assert words in error


def test_a_path_that_leaves_out_a_step():
    assert "mean 'emitters.flames'" in said("a: campfire", "--set", "effects.a.flames.rate=3")


def test_a_preset_written_as_a_file():
    assert "write `preset`" in said("a: {file: campfire}")
    assert "preset" not in said("a: {file: campfire.yaml}")


def test_too_many_copies_are_told_where_they_were_asked_for():
    (error,) = said("a: {preset: campfire,\n  copies: 10000}").splitlines()
    assert error.startswith("s.yaml:2:3: error: with 'a' about")


@pytest.mark.parametrize("preset, name", [("campfire", "a.coals.bed"), ("clouds", "a.haze")])
def test_what_lives_forever_is_named_with_the_set_that_removes_it(preset, name):
    effects = f"s: thunderstorm, a: {{preset: {preset}, parent: s.strikes, MORE}}"
    assert "and a `duration`" in said(effects.replace("MORE", ""))
    error = said(effects.replace("MORE", "duration: 2"))
    assert f"'{name}' lives `forever`" in error and "`duration`" not in error
    said(effects.replace("MORE", "duration: 2, " + re.search("`(set: .*?)`", error)[1]), status=0)


@pytest.mark.parametrize("fields, words", [
    ("time_scale: -1", "try `start: 2`"), ("start: 3", "an earlier `start`"),
    ("start: -60", "a later `start`"), ("time: 60", "change its `time`"),
    ("time: {keys: {0: -5, 2: -1}}", "change its `time`")])
def test_an_effect_that_never_shows_gets_a_warning(fields, words):
    (warning,) = said(f"a: {{preset: explosion, {fields}}}", status=0).splitlines()
    assert ": warning: 'a' " in warning and words in warning


@pytest.mark.parametrize("fields", [
    "preset: explosion, time_scale: -1, start: 2", "preset: explosion, start: 1.9",
    "preset: explosion, time: 1", "preset: explosion, time_scale: 0",
    "preset: explosion, start: {min: 0, max: 9}", "preset: campfire, time_scale: -1",
    "preset: campfire, start: 9"])
def test_one_that_shows_gets_none(fields):
    assert said(f"a: {{{fields}}}", status=0) == ""
