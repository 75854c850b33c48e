"""The wide colour profiles of phones and cameras, made from their published primaries."""

import struct

from PIL import ImageCms

# Red, green and blue in XYZ, adapted to D50.
DISPLAY_P3 = (0.5151, 0.2412, -0.0011), (0.2920, 0.6922, 0.0419), (0.1571, 0.0666, 0.7841)
ADOBE_RGB = (0.6097, 0.3111, 0.0195), (0.2053, 0.6257, 0.0609), (0.1492, 0.0632, 0.7446)


def profile(primaries, gamma=None):
    """The sRGB profile with other primaries and, given a gamma, a plain power curve."""
    data = bytearray(ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes())
    table = data[132 : 132 + 12 * int.from_bytes(data[128:132])]
    starts = {tag: start + 8 for tag, start, _ in struct.iter_unpack(">4sII", table)}
    for channel, xyz in zip((b"r", b"g", b"b"), primaries, strict=True):
        struct.pack_into(">3i", data, starts[channel + b"XYZ"], *(round(v * 65536) for v in xyz))
        if gamma:
            struct.pack_into(">2i", data, starts[channel + b"TRC"], 0, round(gamma * 65536))
    return bytes(data)
