"""`make install` and `make deb` give a program that needs no checkout."""
import os
import shutil
import subprocess
from pathlib import Path

from harness import FULMEN, ROOT, read_png
from jobs import files, make


def run(*command):
    return subprocess.check_output(command, text=True)


def make_in_a_copy(*arguments):
    """Has make take the program under test for its own."""
    if not Path("checkout").exists():
        shutil.copytree(ROOT / "scripts", "checkout/scripts")
        shutil.copy(ROOT / "Makefile", "checkout")
        os.mkdir("checkout/build")
        shutil.copy(FULMEN, "checkout/build/fulmen")
    make("-C", "checkout", "--old-file=build/fulmen", "BUILD=build", *arguments)


def test_install_and_uninstall():
    places = f"DESTDIR={Path.cwd()}/staging area", "PREFIX=/opt"
    make_in_a_copy("install", *places)
    assert list(files("staging area/opt")) == [
        "bin/fulmen", "bin/fulmen-slurm", "share/bash-completion/completions/fulmen",
        "share/fish/vendor_completions.d/fulmen.fish", "share/man/man1/fulmen.1",
        "share/zsh/site-functions/_fulmen"]
    assert all(files("staging area").values())
    make_in_a_copy("uninstall", *places)
    assert files("staging area") == {}


def test_the_package_renders_with_the_checkout_gone():
    make_in_a_copy("deb")
    package, = Path("checkout/build").glob("*.deb")
    assert "libegl1" in run("dpkg-deb", "--field", package, "Depends")
    run("dpkg-deb", "--extract", package, "root")
    shutil.rmtree("checkout")
    assert Path("root/usr/share/man/man1/fulmen.1.gz").exists()
    run("root/usr/bin/fulmen", "new", "campfire")
    run("root/usr/bin/fulmen", "render", "campfire.yaml", "--size=64x36", "--frames=24", "-o",
        "f.png")
    assert read_png("f.png")[..., 3].max() > 0.5
