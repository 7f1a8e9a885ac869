"""Draws the axes of an exported picture."""

from math import ceil

import numpy as np

from algorithms.geometry.lines import joined
from gui.core.pictures.axes import Axis
from gui.core.pictures.formulas import written
from gui.core.pictures.picture import BARE_MARGIN, Lines, Picture
from gui.core.pictures.surface import FONT_SIZE, corners
from gui.core.pictures.text import Run, plain
from gui.core.pictures.typesetting import Typesetter

from .surface import FigureSurface


def draw_axes(picture: Picture, surface: FigureSurface, x: float, y: float, zoom: float) -> None:
    """Draw the axes of a picture whose plot has its top left at pixel (x, y) of the page."""
    style, axes = picture.style, picture.axes()
    if not axes or style.axes == "none":
        return
    (across, up), width, height = axes, picture.frame.width, picture.frame.height
    setter, has_numbers = Typesetter(surface), style.axes == "numbers"
    surface.move_to(x, y, zoom)
    if has_numbers:
        _draw_ticks(picture, across, up, surface)
    else:
        surface.lines(Lines(corners(0, width, 0, height)))

    def label(axis: Axis, typed: str, length: float, middle: float) -> None:
        if not (typed or has_numbers):
            return
        note = axis.note if has_numbers else ""
        line = written(typed) + plain(note) if typed else plain(axis.name)
        line = setter.fitted(line, length + 12)
        setter.draw_line(line, (length - setter.size(line)[0]) / 2, middle)

    if picture.margins[3] > BARE_MARGIN:
        label(across, style.xlabel, width, height + (33 if has_numbers else 15))
    surface.move_to(x, y + height * zoom, zoom, turn=90)
    if picture.margins[0] > BARE_MARGIN:
        label(up, style.ylabel, height, 12 - picture.margins[0])


def _draw_ticks(picture: Picture, across: Axis, up: Axis, surface: FigureSurface) -> None:
    width, height, style = picture.frame.width, picture.frame.height, picture.style
    strokes = [np.array([[0, 0], [0, height], [width, height]])]

    def number(text: str) -> Run:
        return Run(text, "ink" if style.serif else "muted", scale=1 if style.font_size else 0.9)

    def has_room(value: float, axis: Axis, step: float, length: float, needed: float) -> bool:
        """Return whether a tick gets a number. Under a crowded step, only every n-th one does."""
        if not step:
            return True
        spacing = step / (axis.high - axis.low) * length
        return round(value / step) % max(ceil(needed / spacing), 1) == 0

    step_across, step_up = style.tick_step or (0, 0)
    widest = max((surface.text_width(number(text)) for _, text in across.ticks), default=0)
    for value, text in across.ticks:
        x, run = (value - across.low) / (across.high - across.low) * width, number(text)
        strokes.append(np.array([[x, height], [x, height + 4]]))
        fits = x + (half := surface.text_width(run) / 2) < width + picture.margins[2]
        fits = fits and picture.margins[3] > BARE_MARGIN
        if fits and has_room(value, across, step_across, width, widest + 6):
            surface.text(x - half, height + 18, run)
    for value, text in up.ticks:
        y, run = (up.high - value) / (up.high - up.low) * height, number(text)
        strokes.append(np.array([[-4, y], [0, y]]))
        if picture.margins[0] > BARE_MARGIN and has_room(value, up, step_up, height, FONT_SIZE):
            surface.text(-7 - surface.text_width(run), y + 4, run)
    surface.lines(Lines(joined(strokes), "muted"))
