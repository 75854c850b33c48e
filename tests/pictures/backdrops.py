"""Flags, children's drawings and cut-outs, on the backgrounds that people find them on."""

import io

import numpy as np
from PIL import Image, ImageDraw, ImageFilter


def bar(x, y, width, height, colour="#c8102e"):
    return f'<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="{colour}"/>'


def flag(shapes, height=60):
    page = f'xmlns="http://www.w3.org/2000/svg" viewBox="0 0 90 {height}"'
    return f"<svg {page}>{bar(0, 0, 90, height, '#fff')}{shapes}</svg>"


JAPAN = flag('<circle cx="45" cy="30" r="18" fill="#bc002d"/>')
FLAGS = {
    "poland": flag(bar(0, 30, 90, 30)),
    "france": flag(bar(0, 0, 30, 60, "#024") + bar(60, 0, 30, 60)),
    "finland": flag(bar(25, 0, 15, 60, "#036") + bar(0, 22, 90, 16, "#036")),
    "israel": flag(
        bar(0, 6, 90, 9, "#03b")
        + bar(0, 45, 90, 9, "#03b")
        + '<path d="M45 19l10 17H35zM45 41l10-17H35z" fill="none" stroke="#03b" stroke-width="2"/>'
    ),
    "czechia": flag(bar(0, 30, 90, 30) + '<path d="M0 0L45 30L0 60z" fill="#147"/>'),
    "saltire": flag('<path d="M0 0L90 60M90 0L0 60" stroke="#b02" stroke-width="9"/>'),
    "canton": flag(bar(0, 0, 36, 30, "#03b")),
    "quarters": flag(bar(0, 0, 45, 45, "#e80") + bar(45, 45, 45, 45, "#e80"), height=90),
    "grid": flag('<path d="M30 0v90M60 0v90M0 30h90M0 60h90" stroke="#000"/>', height=90),
}


def jpeg(image, quality=75):
    image.convert("RGB").save(file := io.BytesIO(), "jpeg", quality=quality)
    return file.getvalue()


def drawing(tool, seed=0):
    """A house and a sun, as the share of light that the marks let through."""
    random = np.random.default_rng(seed)
    sheet = Image.new("RGB", (800, 600), "white")
    pen = ImageDraw.Draw(sheet)
    width = {"pencil": 2, "crayon": 8, "felt": 7}[tool]
    line = (140, 140, 145) if tool == "pencil" else (50, 40, 90)
    if tool != "pencil":
        for x in range(255, 450, 6):
            ends = (x, 305 + random.integers(8), x + random.integers(-4, 5), 445)
            pen.line(ends, (220, 50, 40), width)
        pen.circle((560, 190), 45, (250, 215, 40))
    pen.line([250, 300, 250, 450, 450, 450, 450, 300, 250, 300, 350, 170, 450, 300], line, width)
    pen.circle((560, 190), 45, outline=line, width=width // 2 + 1)
    marks = 1 - np.asarray(sheet.filter(ImageFilter.GaussianBlur(0.7))) / 255
    if tool != "felt":
        marks *= np.kron(random.uniform(0.35, 1, (300, 400)), np.ones((2, 2)))[..., None]
    return 1 - marks


def photographed(marks, paper, light, seed=0):
    y, x = np.mgrid[0:1:600j, 0:1:800j]
    colours = marks * paper
    if light == "table":
        wood = (0.9 + 0.1 * np.sin(90 * y))[..., None] * (130, 85, 50)
        colours = np.where(((x < 0.03 + 0.05 * y) | (y > 0.95))[..., None], wood, colours)
    shade = 1 - 0.55 * ((x - 0.5) ** 2 + (y - 0.45) ** 2)
    if light == "shadow":
        shade *= 1 - 0.3 / (1 + np.exp(-60 * (x + y - 1.15)))
    if light == "scanner":
        shade = 1 - 0.02 * x
    noise = np.random.default_rng(seed).normal(0, 3, (600, 800, 1))
    return Image.fromarray((colours * shade[..., None] + noise).clip(0, 255).astype(np.uint8))


def chequerboard(cell, greys, phase=0):
    y, x = np.mgrid[:400, :400] + phase
    return Image.fromarray(np.where((x // cell + y // cell) % 2, *greys).astype(np.uint8))


def ring_on(ground, colour="#e02020"):
    mask = Image.new("L", (1600, 1600))
    ImageDraw.Draw(mask).circle((800, 800), 500, outline=255, width=240)
    image = ground.convert("RGB")
    image.paste(colour, mask=mask.reduce(4))
    return image
