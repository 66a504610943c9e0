"""What `fulmen help` and the reference say of values."""
import re

import pytest

from harness import fulmen


@pytest.mark.parametrize("word", ["min", "max", "pick", "keys", "ease", "path", "over_life"])
def test_a_form_is_explained_with_an_example_that_loads(word):
    example, *explanation = fulmen("help", word).stdout.split("\n\n")[0].splitlines()
    assert f"{word}:" in example and len(explanation) > 1
    fulmen("check", "-", input=f"emitters: {{a: {{burst: 1, {example}}}}}")
    assert word in fulmen("help", "help").stdout


def test_ease_is_both_a_form_and_a_field():
    text = fulmen("help", "ease").stdout
    assert "Beside `keys`" in text and "emitters.NAME.ease" in text and "in_out_cubic" in text


def test_a_misspelt_form_gets_a_suggestion():
    assert "did you mean 'keys'" in fulmen("help", "kyes", status=2).stderr


def test_ranges_and_units_are_in_plain_words():
    text = " ".join(fulmen("help", "per_distance").stdout.split())
    assert "a number; 0 or more; in particles per unit of distance" in text
    assert not re.search(r"\de[-+]?\d", fulmen("schema", "--markdown").stdout)
