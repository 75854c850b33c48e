"""Reduces a project to what others may see: no left-out item, and only what prints of a photo."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import mkdtemp

import cv2
import numpy as np
from PIL import Image, ImageChops

from deckmaker.cards.shapes import Artwork
from deckmaker.drawing.geometry import IDENTITY, Matrix, rectangle
from deckmaker.drawing.geometry import Path as Outline
from deckmaker.drawing.graphics import Graphic, Group, Placed, Raster, Shape, Sketch, placements
from deckmaker.drawing.pixels import pixels_of, rasterise
from deckmaker.games.cards import Cards
from deckmaker.games.game import Game
from deckmaker.games.hamilternion import Hamilternion
from deckmaker.games.hamilternion.faces import printed_portraits
from deckmaker.games.item_game import ItemGame
from deckmaker.items.item import Form
from deckmaker.items.options import Photo
from deckmaker.options.kinds import FilePaths
from deckmaker.pictures import Picture, Treatment
from deckmaker.pictures.decoding import PixelSize, in_pixels
from deckmaker.pictures.finding import PictureFile, picture_file
from deckmaker.pictures.reading import read_pictures
from deckmaker.pictures.trimmed import Trimmed
from deckmaker.pipeline.job import Made
from deckmaker.pipeline.pieces import back_design, back_pixels
from deckmaker.project import Illustrations, Project, TableRow
from deckmaker.units import photo_pixels

_FILLING_SIDE = 48
_RIM = np.ones((5, 5), np.uint8)
"""Two pixels beyond an edge are kept, since scaling blends them into it."""


def without_spares(project: Project) -> Project:
    items = tuple(TableRow(row.forms) for row in project.items if not row.is_left_out)
    return replace(project, items=items, other_games={}, illustrations=Illustrations())


def with_trimmed_photos(project: Project, made: Made | None, folder: Path) -> Project:
    """The project with copies of its photos, written in that folder. `made` is it in colour."""
    game, printing, trimmer = project.game, project.printing, _Trimmer(folder)
    treatment = replace(_treatment(game), ink="colour")
    items = tuple(
        TableRow(tuple(trimmer.form(form, treatment) for form in row.forms))
        for row in project.items
    )
    if isinstance(game, Hamilternion) and game.courts:
        courts = printed_portraits(FilePaths(Photo).read(game.courts))
        copies = (trimmer.file(f, replace(game.court_treatment, ink="colour")) for f in courts)
        photos = [Photo._adjusted(copy.path, copy.name, copy.adjustment) for copy in copies]
        game = replace(game, courts=photos)
    if made and isinstance(drawn := made.request.game, Cards):
        kept, treatment = dict(game.stored.pictures or {}), drawn.contents().look.treatment
        files = {cell: file for cell, file in kept.items() if cell in drawn.contents().symbols}
        read = read_pictures(list(files.values()), treatment)
        examined = drawn.contents().covers.examined
        pictures = {
            cell: trimmer.copy(file, examined.get(cell, picture), treatment, _graphics(made))
            for (cell, file), picture in zip(files.items(), read, strict=True)
        }
        game = replace(game, stored=replace(game.stored, pictures=kept | pictures))
    if made and printing.back_image:
        back = back_design(made.request, Artwork(made.request.shape, {}))
        if isinstance(photo := back.photo, Raster):
            image = pixels_of(photo, back_pixels(made.request))
            shown = _only(_shown(photo, image.size, _graphics(made)), image)
            file = picture_file(Path(printing.back_image))
            copy = trimmer.written(file, shown, Trimmed("whole", back.faces))
            printing = replace(printing, back_image=copy.path)
    return replace(project, game=game, printing=printing, items=items)


def _treatment(game: Game) -> Treatment:
    if isinstance(game, ItemGame):
        return game.look().treatment
    return Treatment(longest_side=photo_pixels(max(game.card_shape().size)))


@dataclass(frozen=True)
class _Trimmer:
    folder: Path

    def form(self, form: Form, treatment: Treatment) -> Form:
        return replace(form, content=self.file(form.file, treatment)) if form.file else form

    def file(self, file: PictureFile, treatment: Treatment) -> PictureFile:
        return self.copy(file, read_pictures([file], treatment)[0], treatment)

    def copy(
        self,
        file: PictureFile,
        picture: Picture,
        treatment: Treatment,
        graphics: Sequence[Graphic] = (),
    ) -> PictureFile:
        """What the picture, or else these graphics, show of the file. If that is all, the file."""
        arts = (piece.art for piece in placements([Placed(picture.art)]))
        if not (photo := next((art for art in arts if isinstance(art, Raster)), None)):
            return file
        image = pixels_of(photo, treatment.longest_side)
        shown = _shown(photo, image.size, graphics)
        is_cut = picture.window and not picture.is_whole_photo
        if not is_cut and shown.getextrema() == (255, 255):
            return file
        if picture.framing and picture.frame:
            shape = str(picture.framing.shape)
            if shape != "whole":  # Its corners print on a back, and with --background=keep.
                frame = Sketch((Shape(picture.frame, "#000000"),), photo.width, photo.height)
                alpha = rasterise(frame, max(shown.size)).getchannel("A").resize(shown.size)
                shown = ImageChops.darker(shown, alpha.point(lambda level: 255 * (level > 0)))
            return self.written(file, _only(shown, image), Trimmed(shape, picture.faces))
        image = image.convert("RGBA")
        # Clear pixels still have their colours.
        alpha = image.getchannel("A").point(lambda level: 255 * (level > 0))
        bare = _only(ImageChops.darker(shown, alpha), image)
        bare.putalpha(ImageChops.darker(shown, image.getchannel("A")))
        return self.written(file, bare, Trimmed("sticker" if picture.is_sticker else "cut-out"))

    def written(self, file: PictureFile, image: Image.Image, mark: Trimmed) -> PictureFile:
        kind, contents = mark.file(image)
        path = Path(mkdtemp(dir=self.folder), f"{Path(file.label).stem}.{kind}")
        path.write_bytes(contents)
        return PictureFile(file.name, path.name, path)


def _graphics(made: Made) -> list[Graphic]:
    stack = made.job.stack
    faces = [*(piece.front for piece in stack.pieces), *stack.backs.values()]
    pages = (sheet.page.graphics for sheet in made.job.sheets)
    return [graphic for graphics in (*faces, *pages) for graphic in graphics]


def _shown(photo: Raster, size: PixelSize, graphics: Iterable[Graphic]) -> Image.Image:
    """A mask of the photo's pixels that are not clipped away. One that is not placed is whole."""
    windows = set(_windows(photo, graphics, IDENTITY, ()))
    mask = Image.new("L", size, 0 if windows else 255)
    for window in windows:
        mask.paste(255, in_pixels(window, mask.size))
    return mask


def _windows(
    photo: Raster, graphics: Iterable[Graphic], matrix: Matrix, clips: tuple[Outline, ...]
) -> Iterator[tuple[float, float, float, float]]:
    for graphic in graphics:
        if not isinstance(graphic, Group | Placed):
            continue
        full = matrix @ graphic.matrix
        if isinstance(graphic, Group):
            own = (graphic.clip.transformed(full),) if graphic.clip else ()
            yield from _windows(photo, graphic.graphics, full, (*clips, *own))
            continue
        art = graphic.art
        edges = (*clips, rectangle(0, 0, art.width, art.height).transformed(full))
        if isinstance(art, Sketch):
            yield from _windows(photo, art.graphics, full, edges)
        elif art == photo:
            to_shares = Matrix(a=1 / art.width, d=1 / art.height) @ full.inverse
            left, top, right, bottom = zip(
                *(edge.transformed(to_shares).bounds for edge in edges), strict=True
            )
            yield max(left), max(top), min(right), min(bottom)


def _only(shown: Image.Image, image: Image.Image) -> Image.Image:
    """Those pixels, with their colours smeared over the rest, so that no edge shows in print."""
    image, shown = image.convert("RGB"), Image.fromarray(cv2.dilate(np.asarray(shown), _RIM))
    (masked := image.copy()).putalpha(shown)
    small = np.asarray(masked.resize((_FILLING_SIDE, _FILLING_SIDE), Image.Resampling.BOX))
    unknown = (small[..., 3] < 128).astype(np.uint8)
    filled = cv2.inpaint(small[..., :3].copy(), unknown, 2, cv2.INPAINT_NS)
    smear = Image.fromarray(filled).resize(image.size, Image.Resampling.BILINEAR)
    return Image.composite(image, smear, shown)
