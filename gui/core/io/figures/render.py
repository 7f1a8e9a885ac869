"""Draws a page as a matplotlib figure."""

import numpy as np
from matplotlib.figure import Figure

from algorithms.geometry.lines import joined
from gui.core.pictures.drawing import draw
from gui.core.pictures.page import Page
from gui.core.pictures.page_layout import PageLayout, Part, lay_out_page
from gui.core.pictures.picture import Lines, Picture
from gui.core.pictures.text import Run
from gui.core.pictures.typesetting import Typesetter

from .styles import Style
from .surface import FigureSurface


def render(page: Page | PageLayout, style: Style) -> Figure:
    points_a_pixel = style.inches * 72 / style.width
    figure = Figure(facecolor=style.palette.hex("paper"))
    surface = FigureSurface(figure, style.palette, points_a_pixel)
    layout = lay_out_page(page, Typesetter(surface)) if isinstance(page, Page) else page
    figure.set_size_inches(layout.width * points_a_pixel / 72, layout.height * points_a_pixel / 72)
    for part in layout.parts:
        _draw_part(part, surface)
    return figure


def measuring_typesetter(style: Style) -> Typesetter:
    """Return a typesetter that measures text before there is a figure to draw on."""
    return Typesetter(FigureSurface(Figure(), style.palette, 1))


def _draw_part(part: Part, surface: FigureSurface) -> None:
    if not isinstance(picture := part.content, Picture):
        surface.move_to(part.x, part.y, part.zoom)
        Typesetter(surface).draw_sheet(picture, part.width)
        return
    x, y = part.x + picture.margins[0] * part.zoom, part.y + picture.margins[1] * part.zoom
    surface.move_to(x, y, part.zoom, clip=(picture.frame.width, picture.frame.height))
    draw(picture, surface)
    surface.move_to(x, y, part.zoom)
    _draw_axes(picture, surface)


def _draw_axes(picture: Picture, surface: FigureSurface) -> None:
    if not (axes := picture.axes()):
        return
    (across, up), width, height = axes, picture.frame.width, picture.frame.height
    strokes = [np.array([[0, 0], [0, height], [width, height]])]
    for value, text in across.ticks:
        x = (value - across.low) / (across.high - across.low) * width
        run = Run(text, "muted", scale=0.9)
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
