"""Options, help, the man page and the completions."""
import os
import re
import subprocess
from pathlib import Path

import pytest

from harness import fulmen, write_scene
from jobs import SPRAY, files


@pytest.mark.parametrize("arguments, message", [
    ("rendr", "did you mean 'render'"),
    ("scene.json", "did you mean 'fulmen render scene.json'"),
    ("render", "render needs SCENE"),
    ("devices 1", "unexpected argument '1'"),
    ("render none.yaml", "none.yaml"),
    ("render - -", "only one scene"),
    ("render - --watch", "--watch needs a file"),
    ("completion csh", "unknown shell 'csh'"),
])
def test_bad_command(arguments, message):
    write_scene(SPRAY)
    assert message in fulmen(*arguments.split(), status=2, input="").stderr


@pytest.mark.parametrize("options, message", [
    ("--frame 1", "did you mean '--frames'"),
    ("--rasterizer tiles", "did you mean '--rasteriser'"),
    ("-frames 1", "did you mean '--frames'"),
    ("--frames", "--frames needs a value"),
    ("--frames --quiet", "--frames needs a value"),
    ("--quiet=yes", "takes no value"),
    ("--frames 5-1", "smaller number comes first"),
    ("--frames 1-999999999", "the limit is"),
    ("--size 1920", "such as 1920x1080"),
    ("--size 0x10", "such as 1920x1080"),
    ("--fps fast", "fps"),
    ("--seed many", "seed"),
    ("--background reddish", "background"),
    ("--set emitters.a.rat=5", "'rate'"),
    ("--alpha straight", "display|linear|premultiplied"),
    ("--depth 32", "8 or 16"),
    ("--quality 50", "needs a JPEG, MP4 or WebM"),
    ("--sheet-fade 10", "needs --sheet"),
    ("--sheet a.png --sheet-fade 51", "from 0 to 50"),
    ("--columns 2", "needs --sheet"),
    ("--seed 1-2 --vary seed=3,4", "'seed' is varied twice"),
    ("--threads 0", "from 1 to"),
    ("--shard 0/4", "I from 1 to N"),
    ("--shard 5/4", "I from 1 to N"),
    ("--shard 1/2 -o a.mp4", "--shard cannot divide"),
    ("--device voodoo", "auto, cpu, gpu"),
    ("-o a.png", "put #### in"),
    ("-o ####/a.png", "put #### in"),
    ("-o a.####.tiff", "extension"),
    ("-o a.####.mov", "takes no frame mark"),
    ("-o {nmae}.####.png", "unknown {nmae}"),
    ("-o - -o -", "only once"),
    ("-o - --json", "cannot share"),
    ("--format raw", "is for -o -"),
    ("--sheet a.mp4", "cannot be a video"),
    ("--layers glwo -o a.#.exr", "did you mean 'glow'"),
    ("--layers glow -o a.#.png", "needs an EXR"),
    ("--vary seed", "PATH=A,B,C"),
    ("--vary seed=1,,2", "empty value"),
    ("--seed 1-1000 --vary fps=" + ",".join(map(str, range(1, 102))), "past the limit"),
], ids=lambda text: text[:30])
def test_bad_option_is_named_and_nothing_is_written(options, message):
    result = fulmen("render", write_scene(SPRAY), *options.split(), status=2)
    assert message in result.stderr
    assert result.stdout == "" and os.listdir() == ["scene.json"]


def test_option_forms_agree():
    write_scene(SPRAY, "-odd.json")
    fulmen("render", "--frames", "-3--2", "--output", "a/f.####.png", "--", "-odd.json")
    fulmen("render", "./-odd.json", "--frames=9", "--frames=-3,-2", "-ob/f.%04d.png")
    assert list(files("a")) == ["f.-002.png", "f.-003.png"]
    assert files("a") == files("b")


def test_version_and_help():
    assert re.fullmatch(r"fulmen \d+\.\d+\.\d+\n", fulmen("--version").stdout)
    overview = fulmen("help").stdout
    assert overview == fulmen("--help").stdout
    names = re.findall(r"^  ([a-z]+)  ", overview, re.MULTILINE)
    assert {"render", "check", "verify", "compare", "test", "new", "schema"} < set(names)
    for name in names:
        text = fulmen("help", name).stdout
        assert text == fulmen(name, "--help").stdout and text.startswith(f"Usage: fulmen {name}")
        assert max(map(len, text.splitlines())) <= 80


def test_devices_are_listed_by_index():
    assert re.match(r"0  [cg]pu  ", fulmen("devices").stdout)


def test_mistakes_come_before_opengl():
    no_driver = {**os.environ, "__EGL_VENDOR_LIBRARY_FILENAMES": "/none.json"}
    fulmen("render", write_scene("sead: 1"), status=2, env=no_driver)
    result = fulmen("render", write_scene(SPRAY), "--seed=1-3", status=3, env=no_driver)
    assert result.stderr.count("install Mesa") == 1 and os.listdir() == ["scene.json"]


def output_of(*command):
    result = subprocess.run(command, capture_output=True, text=True,
                            env={**os.environ, "HOME": os.getcwd()})
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def test_man_page_is_sound():
    Path("fulmen.1").write_text(fulmen("manual").stdout)
    text = re.sub(".\b", "", output_of("mandoc", "-W", "error", "-T", "ascii", "fulmen.1"))
    assert "--skip-existing" in text and "EXIT STATUS" in text


def complete_in_bash(line):
    words = line.split(" ")
    return output_of("bash", "-c", '. ./script; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1));'
                     '_fulmen "$1" "${@: -1}" "${@: -2:1}"; echo "${COMPREPLY[@]}"', "-", *words)


def complete_in_fish(line):
    found = output_of("fish", "--no-config", "-c", "source script; complete -C $argv[1]", line)
    return " ".join(entry.split("\t")[0] for entry in found.splitlines())


def complete_in_zsh(line):
    """Zsh completes only on a terminal: this types the line and a tab, and has it echoed."""
    Path("_fulmen").write_text(Path("script").read_text())
    typed = output_of("zsh", "-fc", r"""
        zmodload zsh/zpty; zpty shell zsh -fi
        zpty -w shell 'fpath+=$PWD; autoload compinit; compinit -uD; bindkey -e; echo $((7*9))'
        zpty -r shell seen '*63*'
        zpty -w shell "$1"$'\t\C-aecho $((6*7)) '
        zpty -r shell seen $'*42 fulmen*\n'; echo -E $seen""", "-", line)
    return typed.split()[-1]


@pytest.mark.parametrize("shell, complete", [
    ("bash", complete_in_bash), ("fish", complete_in_fish), ("zsh", complete_in_zsh)])
def test_completion(shell, complete):
    Path("script").write_text(fulmen("completion", shell).stdout)
    for line, word in [("fulmen rend", "render"), ("fulmen render --skip-ex", "--skip-existing"),
                       ("fulmen render a --alpha prem", "premultiplied"),
                       ("fulmen new campf", "campfire")]:
        assert complete(line).strip() == word
