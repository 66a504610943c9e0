"""Every field changes the picture. A field that the schema has and field_cases lacks fails."""
import json
from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules
from tempfile import mkdtemp

import numpy as np
import pytest

import field_cases
from harness import fulmen, read_png, render

MODULES = [import_module(f"field_cases.{found.name}")
           for found in iter_modules(field_cases.__path__)]
CASES = [case for module in MODULES for case in module.CASES]
NAMED = ("paths", "points", "emitters", "forces", "holdouts", "effects", "gas", "sources")
SOURCES = ("/table", "/sound", "/wiggle", "/node")  # forms of a value, with tests of their own


def fields_in(node, definitions, path=()):
    """The paths of a schema's fields. A field that holds fields gives those instead."""
    if node.get("$ref", "").endswith(SOURCES):
        return set()
    if "$ref" in node:
        node = definitions[node["$ref"].split("/")[-1]]
    found = set()
    for inner in [*node.get("anyOf", []), *node.get("allOf", []), node.get("additionalProperties")]:
        found |= fields_in(inner, definitions, path) if inner else set()
    for name, field in node.get("properties", {}).items():
        if "description" in field:
            found |= fields_in(field, definitions, (*path, name)) or {(*path, name)}
    return found


def test_every_field_has_a_case():
    schema = json.loads(fulmen("schema").stdout)
    # Kinds have the emitters' fields, lightning has its own test, and there is only one version.
    fields = {path for path in fields_in(schema, schema["definitions"])
              if path[0] not in ("particles", "lightning", "version")}
    tried = {tuple(name for name, outer in zip(parts, ["", *parts]) if outer not in NAMED)
             for parts in (path.split(".") for _, changes in CASES for path in changes)}
    assert len(fields) > 100
    assert fields <= tried


@pytest.fixture
def assets():
    for module in MODULES:
        getattr(module, "write_files", lambda: None)()


def pictures(base, *arguments):
    folder = Path(mkdtemp(dir="."))
    render(base, "-o", folder / "#.png", *arguments)
    return {file.name: read_png(file) for file in folder.iterdir()}


def differ(first, second):
    if first.keys() != second.keys() or first["1.png"].shape != second["1.png"].shape:
        return True
    levels = sum(np.abs(first[name] - second[name]).sum() for name in first) * 255
    return levels > 200  # more than rounding


@pytest.mark.parametrize("base, changes", CASES, ids=[next(iter(case[1])) for case in CASES])
def test_field_changes_the_picture(base, changes, assets):
    before = pictures(base)
    idle = [path for path, value in changes.items()
            if not differ(before, pictures(base, "--set", f"{path}={json.dumps(value)}"))]
    assert not idle
