"""Arithmetic on colours, which are written #rrggbb."""

import colorsys
from collections.abc import Iterable


def channels(colour: str) -> bytes:
    """Red, green and blue, from 0 to 255."""
    return bytes.fromhex(colour[1:])


def from_channels(values: Iterable[float]) -> str:
    return "#" + bytes(map(round, values)).hex()


def from_hls(hue: float, lightness: float, saturation: float) -> str:
    """Each is from 0 to 1."""
    return from_channels(255 * share for share in colorsys.hls_to_rgb(hue, lightness, saturation))


def mixed(colour: str, other: str, share: float) -> str:
    """With that share of the other.

    >>> mixed("#ff0000", "#ffffff", 0.2)
    '#ff3333'
    """
    pairs = zip(channels(colour), channels(other), strict=True)
    return from_channels(own + share * (added - own) for own, added in pairs)
