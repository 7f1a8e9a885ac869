"""The points on which two compared models differ, each a click away from the probe."""

import math
from dataclasses import dataclass
from functools import partial

import numpy as np

from algorithms.arrays import Floats
from gui.core.analysis.analysis import Analysis
from gui.core.analysis.disagreement import DifferingPoints
from gui.core.document import edits
from gui.core.document.card_state import CardState, Count

from ..layers.disagreement import summary
from ..picture import Area, Label, Mark, Picture
from ..surface import corners
from ..text import Rich, class_name, column_titles, plain
from ..titles import classifier_title
from .card import Card, CardAction, CardContext, diagram

_PAGE = 8  # rows
_ROW_HEIGHT = 22
_COLUMNS = 0.02, 0.19, 0.53, 0.87  # where each starts, as a share of the width
_TIES = "In a tie, one model could as well have given the other's answer."


@dataclass(frozen=True)
class DisagreementList(CardState, key="disagreement"):
    page: Count = 0


def is_compared(analysis: Analysis) -> bool:
    return analysis.disagreement is not None


def disagreement(context: CardContext) -> Card:
    found = context.analysis.disagreement
    assert found
    sheet, points, offers = summary(context), found.points, _canvas_offers(context)
    if (found.pixels and found.pixels.ties.count) or (points and points.is_tie.any()):
        sheet.append(plain(_TIES, "muted"))
    if found.inside is not None:
        probe = partial(edits.pin_probe, place=found.inside)
        offers.insert(0, CardAction("Probe the largest area", probe))
    if not (points and len(points.rows)):
        return Card(sheet, offers=offers)

    count = len(points.rows)
    pages = math.ceil(count / _PAGE)
    page = min(context.scene.state(DisagreementList).page, pages - 1)
    listed = range(count)[page * _PAGE : (page + 1) * _PAGE]
    if pages > 1:
        sheet.insert(0, plain(f"{listed.start + 1:,} to {listed.stop:,} of {count:,}", "muted"))
        turn = partial(edits.set_state, kind=DisagreementList)
        offers[:0] = [
            CardAction("Previous", partial(turn, page=(page - 1) % pages)),
            CardAction("Next", partial(turn, page=(page + 1) % pages)),
        ]

    def pick(place: Floats) -> CardAction | None:
        line = int(np.floor(-place[1]))
        if not 0 <= line < len(listed):
            return None
        return CardAction("Probe", partial(edits.pin_probe, place=points.places[listed[line]]))

    panes = sorted((context.scene.active, found.other_pane))
    for index in panes:
        model = classifier_title(edits.activate_pane(context.scene, index))
        sheet.append(plain(f"Canvas {index + 1}: {model}", "muted"))
    table = _table(points, listed, panes, context)
    return Card(sheet, table, offers, "Click a row to put the probe on its point.", pick)


def _table(
    points: DifferingPoints, listed: range, panes: list[int], context: CardContext
) -> Picture:
    """Return the list as a picture, whose heading is above 0 and whose lines are 1 high."""
    titles = "Row", *(f"Canvas {index + 1}" for index in panes), ""
    columns = [points.own if index == context.scene.active else points.other for index in panes]
    lines: list[list[Rich]] = [column_titles(*titles)]
    marks: list[Mark] = []
    for line, at in enumerate(listed):
        answers = (class_name(context.names, it[at], most=11) for it in columns)
        tie = plain("tie" if points.is_tie[at] else "", "muted")
        lines.append([plain(str(points.rows[at] + 1), "accent", True), *answers, tie])
        if context.probe is not None and np.array_equal(context.probe, points.places[at]):
            marks.append(Area(corners(0, 1, -line - 1, -line), "accent", 0.16))
    for line, cells in enumerate(lines):
        marks += (
            Label(np.array([x, 0.5 - line]), cell, (0, 0.5))
            for x, cell in zip(_COLUMNS, cells, strict=True)
        )
    shape = _ROW_HEIGHT * len(lines) / context.width
    return diagram(context.diagram_frame((0, 1, -len(listed), 1), shape), marks)


def _canvas_offers(context: CardContext) -> list[CardAction]:
    """Return the offers to see the other model's cards, and to compare with a third canvas."""
    scene, offers = context.scene, []
    if scene.overlays.probe and not scene.panes[scene.other_pane].kind.is_external:
        go = partial(edits.activate_pane, index=scene.other_pane)
        offers.append(CardAction(f"Explain on canvas {scene.other_pane + 1}", go))
    for index, pane in enumerate(scene.panes):
        if index not in (scene.active, scene.other_pane):
            title = f"Compare with canvas {index + 1} ({pane.kind.title})"
            offers.append(CardAction(title, partial(edits.with_pane, against=index), is_edit=True))
    return offers
