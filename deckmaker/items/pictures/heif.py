"""Lets Pillow open HEIC, and tells when such a file is cut short."""

import pillow_heif

pillow_heif.register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)

_HEADER = 8
_TO_THE_END, _IN_64_BITS = 0, 1


def is_cut_short(data: bytes) -> bool:
    """Whether the box that holds the pixels runs past the end of the file.

    Phones store a photo as tiles, and libheif leaves missing ones blank without complaint.
    """
    start = 0
    while start + _HEADER <= len(data):
        size, kind = int.from_bytes(data[start : start + 4]), data[start + 4 : start + _HEADER]
        if size == _TO_THE_END:
            size = len(data) - start
        elif size == _IN_64_BITS:
            size = int.from_bytes(data[start + _HEADER : start + 2 * _HEADER].ljust(8, b"\xff"))
        start += max(size, _HEADER)
        # Other boxes may be incomplete: some phones append a video or notes of their own.
        if kind == b"mdat" and start > len(data):
            return True
    return False
