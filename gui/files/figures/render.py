"""Sets a page as a matplotlib figure."""

import numpy as np
from matplotlib.figure import Figure

from algorithms.geometry.lines import joined
from gui.pictures.drawing import draw
from gui.pictures.page import SHEET_WIDTH, TITLE_HEIGHT, Page, grid_of
from gui.pictures.picture import Lines, Picture
from gui.pictures.text import Run
from gui.pictures.typesetting import Typesetter

from .styles import Style
from .surface import FigureSurface

_PADDING = 12


def render(page: Page, style: Style) -> Figure:
    """A page without a picture, or with a sheet below it, is as tall as its text needs."""
    points_a_pixel = style.inches * 72 / style.width
    figure = Figure(facecolor=style.palette.hex("paper"))
    surface = FigureSurface(figure, style.palette, points_a_pixel)
    tiles = page.tiles or [page]
    (columns, rows), (width, height) = grid_of(len(tiles)), _size(tiles[0], Typesetter(surface))
    figure.set_size_inches(
        columns * width * points_a_pixel / 72, rows * height * points_a_pixel / 72
    )
    for index, tile in enumerate(tiles):
        _draw_page(tile, surface, index % columns * width, index // columns * height)
    return figure


def _above_sheet(page: Page) -> tuple[float, float]:
    """The size of the title and the picture."""
    head = TITLE_HEIGHT * bool(page.title)
    if page.picture is None:
        return page.width, head
    (left, top, right, bottom), frame = page.picture.margins, page.picture.frame
    return left + frame.width + right, head + top + frame.height + bottom


def _size(page: Page, setter: Typesetter) -> tuple[float, float]:
    width, height = _above_sheet(page)
    if page.beside:
        return width + SHEET_WIDTH, height
    below = setter.lay_out(page.sheet, width - 2 * _PADDING)[1] + 1.5 * _PADDING
    return width, height + below * bool(page.sheet)


def _draw_page(page: Page, surface: FigureSurface, x: float, y: float) -> None:
    setter, picture, head = Typesetter(surface), page.picture, TITLE_HEIGHT * bool(page.title)
    (width, height), (left, top, *_) = _above_sheet(page), picture.margins if picture else (0, 0)
    if picture:
        surface.move_to(x + left, y + head + top, clip=(picture.frame.width, picture.frame.height))
        draw(picture, surface)
        surface.move_to(x + left, y + head + top)
        _draw_axes(picture, surface)
    surface.move_to(x, y)
    if page.beside:
        setter.draw_sheet(page.sheet, width + _PADDING / 2, head + top, SHEET_WIDTH - _PADDING)
    else:
        setter.draw_sheet(page.sheet, _PADDING, height + _PADDING / 2, width - 2 * _PADDING)
    if page.title:
        indent, length = max(left, _PADDING), surface.text_width(Run(page.title, bold=True))
        scale = min(1.1, (_size(page, setter)[0] - indent - _PADDING) / length)
        setter.draw_line((Run(page.title, bold=True, scale=scale),), indent, head * 0.62)


def _draw_axes(picture: Picture, surface: FigureSurface) -> None:
    if not (axes := picture.axes()):
        return
    (across, up), width, height = axes, picture.frame.width, picture.frame.height
    strokes = [np.array([[0, 0], [0, height], [width, height]])]
    for value, text in across.ticks:
        x, run = (
            (value - across.low) / (across.high - across.low) * width,
            Run(text, "muted", scale=0.9),
        )
        strokes.append(np.array([[x, height], [x, height + 4]]))
        if x + (half := surface.text_width(run) / 2) < width + picture.margins[2]:
            surface.text(x - half, height + 18, run)
    for value, text in up.ticks:
        y, run = (up.high - value) / (up.high - up.low) * height, Run(text, "muted", scale=0.9)
        strokes.append(np.array([[-4, y], [0, y]]))
        surface.text(-7 - surface.text_width(run), y + 4, run)
    surface.lines(Lines(joined(strokes), "muted"))
    name = Run(across.name)
    surface.text((width - surface.text_width(name)) / 2, height + 38, name)
    name = Run(up.name)
    surface.text(15 - picture.margins[0], (height + surface.text_width(name)) / 2, name, turn=90)
