"""Writes small ICC profiles, version 2."""
import struct

import numpy as np

D50 = [0.9642, 1, 0.8249]
# The XYZ of red, green and blue, adapted to D50.
SRGB = [[0.4361, 0.2225, 0.0139], [0.3851, 0.7169, 0.0971], [0.1431, 0.0606, 0.7141]]
DISPLAY_P3 = [[0.5151, 0.2412, -0.0011], [0.2920, 0.6922, 0.0419], [0.1571, 0.0666, 0.7841]]


def fixed(numbers):
    return np.rint(np.ravel(numbers) * 65536).astype(">i4").tobytes()


def profile(device, space, tags):
    table, data = struct.pack(">I", len(tags)), b""
    start = 132 + 12 * len(tags)
    for name, (kind, body) in tags.items():
        table += name.encode() + struct.pack(">II", start + len(data), 8 + len(body))
        data += kind + bytes(4) + body + bytes(-len(body) % 4)
    header = (struct.pack(">III", start + len(data), 0, 0x02100000) + device + space + b"XYZ "
              + bytes(12) + b"acsp" + bytes(28) + fixed(D50))
    return header.ljust(128, b"\0") + table + data


def curve(gamma):
    return b"curv", struct.pack(">IH", 1, round(gamma * 256))


def with_matrix(primaries, gammas):
    tags = {"wtpt": (b"XYZ ", fixed(D50))}
    for letter, primary, gamma in zip("rgb", primaries, gammas):
        tags |= {f"{letter}XYZ": (b"XYZ ", fixed(primary)), f"{letter}TRC": curve(gamma)}
    return profile(b"mntr", b"RGB ", tags)


def grey(gamma):
    return profile(b"mntr", b"GRAY", {"wtpt": (b"XYZ ", fixed(D50)), "kTRC": curve(gamma)})


def with_table(space, light_at_corner):
    """A profile that interpolates between the linear sRGB light of each corner of its space."""
    channels = len(space.strip())
    corners = np.array([light_at_corner(*corner) for corner in np.ndindex(*[2] * channels)])
    line = struct.pack(">HH", 0, 65535)
    table = (bytes([channels, 3, 2, 0]) + fixed(np.eye(3)) + struct.pack(">HH", 2, 2)
             + line * channels + np.rint(corners @ SRGB * 32768).astype(">u2").tobytes() + line * 3)
    return profile(b"scnr", space, {"wtpt": (b"XYZ ", fixed(D50)), "A2B0": (b"mft2", table)})
