"""A slider for each feature that a slice holds fixed."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np

from algorithms.arrays import Floats
from gui.core.analysis.analysis import Analysis
from gui.core.analysis.slice import held_values
from gui.core.document.edits import set_state
from gui.core.document.scene import Scene
from gui.core.document.slice_position import SlicePosition, hold_features, slice_through

from ..picture import Label, Lines, Mark, Markers, Symbol
from ..text import number, plain, shortened
from .card import Card, CardAction, CardContext, CardType, diagram

_PER_PAGE, _ROW_PIXELS = 12, 36
_START, _END = 0.03, 0.97  # of a track, as shares of the card's width
_LIFT = 0.24  # of the words above a row's middle, and of its track below, as a share of the row


@dataclass(frozen=True)
class _Slider:
    name: str
    columns: range
    levels: tuple[str, ...] = ()  # of a category


def _sliders(scene: Scene) -> list[_Slider]:
    data = scene.dataset
    sliders = [_Slider(data.features[at], range(at, at + 1)) for at in data.numeric_columns]
    sliders += [_Slider(it.name, it.columns, it.levels) for it in data.categories]
    return [it for it in sliders if not any(axis in it.columns for axis in scene.view.axes)]


def _range(scene: Scene, slider: _Slider) -> tuple[float, float]:
    if slider.levels:
        return 0, len(slider.levels) - 1
    values = scene.dataset.X[:, slider.columns.start]
    return float(np.nanmin(values)), float(np.nanmax(values))


def _marks(scene: Scene, slider: _Slider, held: Floats, y: float) -> Iterator[Mark]:
    (low, high), own = _range(scene, slider), held[slider.columns]
    value = float(own.argmax() if slider.levels else own[0])
    level = shortened(slider.levels[int(value)], 16) if slider.levels and own.any() else "missing"
    x = np.interp(value, (low, high), (_START, _END))
    text, above, below = level if slider.levels else number(value), y + _LIFT, y - _LIFT
    name = shortened(slider.name, 38 - len(text))
    yield Label(np.array([0, above]), plain(name, scale=0.9), (0, 0.5))
    yield Lines(np.array([[_START, below], [_END, below]]), "muted", 3, opacity=0.4)
    yield Markers(np.array([[x, below]]), (Symbol("accent", 6),))
    yield Label(np.array([1, above]), plain(text, "muted", scale=0.9), (1, 0.5))


def _values_at(scene: Scene, slider: _Slider, x: float) -> dict[str, float]:
    low, high = _range(scene, slider)
    value = float(np.interp(x, (_START, _END), (low, high)))
    names = [scene.dataset.features[at] for at in slider.columns]
    if slider.levels:
        return {name: float(at == round(value)) for at, name in enumerate(names)}
    return {names[0]: round(value, 2 - int(np.floor(np.log10(high - low or 1))))}


def _card(context: CardContext) -> Card:
    scene = context.analysis.source
    position, every, held = scene.state(SlicePosition), _sliders(scene), held_values(scene)
    pages = math.ceil(len(every) / _PER_PAGE)
    page = position.page % pages
    shown = every[page * _PER_PAGE :][:_PER_PAGE]
    frame = context.diagram_frame((0, 1, -len(shown), 0), len(shown) * _ROW_PIXELS / context.width)
    marks = [mark for at, it in enumerate(shown) for mark in _marks(scene, it, held, -at - 0.5)]

    def pick(place: Floats) -> CardAction:
        slider = shown[int(np.clip(-place[1], 0, len(shown) - 1))]
        return CardAction("", partial(hold_features, values=_values_at(scene, slider, place[0])))

    offers = []
    if position.values or position.row is not None:
        offers.append(CardAction("Back to the medians", partial(slice_through, row=None)))
    if pages > 1:
        turn = partial(set_state, kind=SlicePosition, page=page + 1)
        offers.append(CardAction(f"More features ({page + 1} of {pages:,})", turn))
    hint = "Drag a slider, or click a point to slice through it. Points fade with their distance."
    return Card(picture=diagram(frame, marks), offers=offers, hint=hint, pick=pick)


def _has_sliders(analysis: Analysis) -> bool:
    return bool(analysis.slice and not analysis.source.view.reduction and _sliders(analysis.source))


SLICE = CardType("The slice", _card, _has_sliders)
