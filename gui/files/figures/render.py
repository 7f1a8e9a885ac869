"""Sets a page as a matplotlib figure."""

import numpy as np
from matplotlib.figure import Figure

from algorithms.geometry.lines import joined
from gui.pictures.drawing import draw
from gui.pictures.page import SHEET_WIDTH, TITLE_HEIGHT, Page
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
    setter, picture, head = Typesetter(surface), page.picture, TITLE_HEIGHT * bool(page.title)
    left, top, right, bottom = picture.margins if picture else (0, 0, 0, 0)
    width = left + picture.frame.width + right if picture else page.width
    height = head + (top + picture.frame.height + bottom if picture else 0)
    sheet_at: tuple[float, float, float]
    if page.beside:
        sheet_at = width + _PADDING / 2, head + top, SHEET_WIDTH - _PADDING
        width += SHEET_WIDTH
    else:
        sheet_at = _PADDING, height + _PADDING / 2, width - 2 * _PADDING
        height += setter.lay_out(page.sheet, sheet_at[2])[1] + 1.5 * _PADDING if page.sheet else 0
    figure.set_size_inches(width * points_a_pixel / 72, height * points_a_pixel / 72)

    if picture:
        surface.move_to(left, head + top, clip=(picture.frame.width, picture.frame.height))
        draw(picture, surface)
        surface.move_to(left, head + top)
        _draw_axes(picture, surface)
    surface.move_to(0, 0)
    setter.draw_sheet(page.sheet, *sheet_at)
    if page.title:
        indent, length = max(left, _PADDING), surface.text_width(Run(page.title, bold=True))
        scale = min(1.1, (width - indent - _PADDING) / length)
        setter.draw_line((Run(page.title, bold=True, scale=scale),), indent, head * 0.62)
    return figure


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
