"""Keys from a sound's loudness."""
import wave
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose

from harness import stage
from pictures import tool
from probes import levels, refusal

TIME = np.arange(44100) / 44100
LOUDNESS = {"file": "beat.wav", "max": 1, "attack": 0, "release": 0}


def tone(hertz, begins, ends):
    return np.sin(2 * np.pi * hertz * TIME) * (TIME >= begins) * (TIME < ends)


def save(samples, name="beat.wav"):
    """The two sides are out of phase, so that their sum is silent."""
    with wave.open(name, "wb") as sound:
        sound.setparams((2, 2, 44100, 0, "NONE", ""))
        sound.writeframes((np.outer(samples, [9000, -9000])).astype("<i2").tobytes())


@pytest.mark.parametrize("name, options", [
    ("beat.wav", None), ("-i http:x.wav", None), ("beat.flac", ""), ("beat.mp3", ""),
    ("beat.ogg", ""), ("beat.mp4", "-f lavfi -i color=s=16x16:d=1")])
def test_loudness_runs_from_min_to_max(name, options):
    save(tone(400, 0.25, 0.55) / 2 + tone(400, 0.55, 0.85), name if options is None else "beat.wav")
    if options is not None:
        tool(f"ffmpeg -i beat.wav {options} {name}")
    assert_allclose(levels({**LOUDNESS, "file": name, "min": 1, "max": 3}),
                    [1, 1, 1, 2, 2, 2, 3, 3, 3, 1], atol=0.15)


def test_a_band_hears_only_its_own_frequencies():
    save(tone(60, 0, 0.45) + tone(8000, 0.45, 1) / 4)
    for band, wanted in ("bass", [1, 0]), ([5000, 12000], [0, 1]), ("all", [1, 0.25]):
        assert_allclose(levels({**LOUDNESS, "band": band}, "3,8"), wanted, atol=0.05)


def test_attack_release_and_start_at_any_frame_rate():
    save(tone(1000, 0, 0.6))
    eased = {**LOUDNESS, "attack": 0.2, "release": 0.4, "start": 0.1}
    found = levels(eased, "1,4,7,12")
    assert_allclose(found, [0, 0.9, 1, 0.1], atol=0.03)
    assert_allclose(levels(eased, "1,10,19,34", "--fps=30"), found, atol=1e-4)


def test_a_loop_carries_the_last_beat_over_its_seam():
    save(tone(1000, 0.8, 1))
    assert_allclose(levels({**LOUDNESS, "release": 0.2}, "3,10,11", loop=True), [0.1, 1, 0.9],
                    atol=0.12)


def test_files_without_sound_are_refused():
    save(TIME)
    Path("list.m3u8").write_text("#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\nbeat.wav\n"
                                 "#EXT-X-ENDLIST\n")
    tool("ffmpeg -f lavfi -i color=s=16x16:d=0.2 mute.mp4")
    tool("ffmpeg -f lavfi -i anullsrc=r=100:cl=mono:d=7300 long.wav")
    for name, words in [("long.wav", "limit of 2 hours"),
                        ("list.m3u8", "no sound or video file"), ("mute.mp4", "holds no sound"),
                        ("lost.wav", "cannot open 'lost.wav'")]:
        assert words in refusal(stage(exposure={"file": name, "max": 1}))
    assert "a sound needs `max`" in refusal(stage(exposure={"file": "beat.wav"}))
