"""Takes a known background from behind a subject, and its colour out of the subject's soft edge."""

import numpy as np
from PIL import Image

from deckmaker.drawing.pixels import on_white
from deckmaker.items.pictures import content, regions
from deckmaker.items.pictures.chequerboard import Chequerboard
from deckmaker.items.pictures.regions import Flags, Levels

_NOISE = 12
_EDGE = 3
"""How many pixels anti-aliasing and JPEG smear the background into the subject."""


def without_plain_colour(image: Image.Image) -> Image.Image | None:
    colours = np.asarray(on_white(image), np.float32)
    rim = content.rim(colours)
    ground = np.median(rim, axis=0)
    off = abs(rim - ground).max(axis=1)
    if np.mean(off <= _NOISE) < 0.55:
        return None
    matches = _distance(colours, ground) <= _NOISE + 2 * np.median(off)
    # An enclosed patch of the same blue is a hole. One of black or grey may well be an eye.
    is_vivid = np.ptp(ground) > 40
    clear = regions.outside(matches)
    if is_vivid:
        clear |= regions.touching(
            regions.numbered(matches, diagonal=False), regions.shrunk(matches, _EDGE)
        )
    return _keyed(colours, np.broadcast_to(ground, colours.shape), clear)


def without_chequerboard(image: Image.Image, board: Chequerboard) -> Image.Image | None:
    colours = np.asarray(on_white(image), np.float32)
    ground = np.broadcast_to(board.levels[..., None], colours.shape)
    dark, light = np.percentile(board.levels[::3, ::3], [20, 80])
    distance = _distance(colours, ground)
    noise = np.percentile(content.rim(distance[2:-2, 2:-2]), 85)
    matches = distance <= np.clip(8 + 2 * noise, 10, 24)
    # Squares of both shades side by side show through a hole. Plain white is the subject's own.
    is_light = board.levels > (dark + light) / 2
    reach = max(1, min(3, max(image.size) // board.squares // 4))
    both = regions.shrunk(matches, reach) & regions.grown(is_light, 1) & regions.grown(~is_light, 1)
    holes = regions.touching(regions.numbered(matches, diagonal=False), both)
    return _keyed(colours, ground, regions.outside(matches) | holes)


def _distance(colours: Levels, ground: Levels) -> Levels:
    red, green, blue = np.moveaxis(abs(colours - ground), 2, 0)
    return np.asarray(np.maximum(np.maximum(red, green), blue))


def _keyed(colours: Levels, ground: Levels, clear: Flags) -> Image.Image | None:
    distance = _distance(colours, ground)
    # JPEG scatters faint specks around the subject.
    parts = regions.numbered(~clear, diagonal=True)
    subject = regions.touching(parts, (distance > 60) | regions.shrunk(~clear, _EDGE))
    if not subject.any():
        return None
    core = regions.shrunk(subject, _EDGE)
    # A thin line has no core: its purest colour is where it differs most from the background.
    ridge = subject & (distance > 60) & (distance >= 0.9 * regions.highest(distance, _EDGE))
    pure = core | (ridge & (~regions.grown(core, _EDGE + 2) | regions.shrunk(subject, 1)))
    edge = subject & ~pure
    own = regions.continued(colours, pure)[edge]
    seen, full = colours[edge] - ground[edge], own - ground[edge]
    cover = ((seen * full).sum(axis=1) / ((full**2).sum(axis=1) + 1)).clip(0, 1)
    alpha = subject.astype(np.float32)
    alpha[edge] = np.where(cover < 0.15, 0, cover)
    colours = np.where(subject[..., None], colours, 255)
    colours[edge] = own
    keyed = Image.fromarray(np.dstack([colours, 255 * alpha]).round().astype(np.uint8))
    return None if content.is_blank(keyed) else keyed
