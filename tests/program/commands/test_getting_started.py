"""new, schema and help FIELD."""
import json
from pathlib import Path

import jsonschema
import pytest
import yaml

from harness import ROOT, fulmen

PRESETS = sorted((ROOT / "scenes").glob("*.yaml"))


@pytest.fixture(scope="module")
def validator():
    schema = json.loads(fulmen("schema").stdout)
    jsonschema.Draft7Validator.check_schema(schema)
    return jsonschema.Draft7Validator(schema)


def test_the_schema_accepts_every_preset(validator):
    assert PRESETS
    for preset in PRESETS:
        errors = validator.iter_errors(yaml.safe_load(preset.read_text()))
        assert not [error.message for error in errors]


@pytest.mark.parametrize("text", [
    "fsp: 24", "size: [0, 5]", "tonemap: filmic", "duration: 0", "duration: long",
    "background: [1, 1]",
    "exposure: {min: 0, max: 1}", "emitters: {a: {rate: 1, opacity: {min: 0, max: 2}}}",
    "emitters: {a: {rate: 1, shape: blob}}", "particles: {a: {size_over_life: 1}}",
    "points: {a: {keys: {0: [0, 0]}, ease: jumpy}}", "lightning: {a: {type: sheet}}",
])
def test_the_schema_and_check_refuse_the_same_scenes(validator, text):
    assert not validator.is_valid(yaml.safe_load(text))
    fulmen("check", "-", input=text, status=2)


def test_the_reference_page_is_current():
    page = (ROOT / "docs/reference.md").read_text()
    remedy = "run: fulmen schema --markdown > docs/reference.md"
    assert fulmen("schema", "--markdown").stdout == page, remedy


def test_help_explains_a_field_wherever_it_occurs():
    everywhere = fulmen("help", "radius").stdout
    assert "bloom.radius" in everywhere and "emitters.NAME.shape.radius" in everywhere
    one = fulmen("help", "emitters.sparks.lifetime").stdout
    assert one.startswith("emitters.NAME.lifetime\n") and "seconds" in one and "Default: `1`" in one
    assert "'lifetime'" in fulmen("help", "lifetme", status=2).stderr


def test_every_listed_preset_is_written_whole_and_loads():
    listing = fulmen("new").stdout
    names = [line.split()[0] for line in listing.splitlines() if line[0] != " "]
    assert names == [p.stem for p in PRESETS]
    for preset in PRESETS:
        fulmen("new", preset.stem)
    written = {path.name: path.read_bytes() for path in Path().iterdir()}
    assert written == {path.name: path.read_bytes() for path in (ROOT / "scenes").iterdir()}
    fulmen("check", *Path().glob("*.yaml"))


def test_new_never_overwrites():
    Path("comet.yaml").write_text("mine")
    assert "exists already" in fulmen("new", "comet", status=2).stderr
    assert [path.read_text() for path in Path().iterdir()] == ["mine"]
    assert "'comet'" in fulmen("new", "comit", status=2).stderr
