"""What is exported: a picture and typeset text, under a title."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from gui.model import edits
from gui.model.analysis import Analysis
from gui.model.analyst import Analyst
from gui.model.document import Scene

from .canvas import canvas_picture
from .cards import TOPICS, Subject
from .picture import AXIS_MARGINS, Picture
from .summary import outcome, title
from .text import Rich, Sheet, Table, plain

TITLE_HEIGHT = 32
SHEET_WIDTH = 300


@dataclass(frozen=True, eq=False)
class Page:
    title: str
    picture: Picture | None
    sheet: Sheet = ()
    beside: bool = False  # whether the sheet is to the right of the picture, or below it
    width: float = SHEET_WIDTH  # of a page without a picture
    tiles: Sequence["Page"] = ()  # instead of all the above: pages of one size, in a grid


def grid_of(count: int) -> tuple[int, int]:
    """Columns and rows."""
    return min(count, 2), 1 if count <= 2 else 2


class Photographer:
    """Makes pages of the canvas, each of the same size in pixels."""

    def __init__(self, width: float, height: float, sharpness: float = 2) -> None:
        self._size, self._sharpness = (width, height), sharpness
        self._analyst = Analyst(most_edges=np.inf, previews=False)
        self._others: dict[int, Photographer] = {}

    def page(self, scene: Scene, titled: bool = True, explained: bool = False) -> Page:
        if len(scene.panes) == 1:
            return self._pane(scene, titled, explained)
        (width, height), (columns, rows) = self._size, grid_of(len(scene.panes))
        tiles = []
        for index in range(len(scene.panes)):
            if index not in self._others:
                self._others[index] = Photographer(width / columns, height / rows, self._sharpness)
            tiles.append(
                self._others[index]._pane(edits.activate_pane(scene, index), titled, False)
            )
        self.analysis: Analysis = self._others[scene.active].analysis
        return Page("", None, tiles=tiles)

    def _pane(self, scene: Scene, titled: bool, explained: bool) -> Page:
        (width, height), (left, top, right, bottom) = self._size, AXIS_MARGINS
        width -= left + right + SHEET_WIDTH * explained
        height -= top + bottom + TITLE_HEIGHT * titled
        frame = scene.view.frame(width, height, self._sharpness)
        *_, self.analysis = self._analyst.analyse(scene, frame)
        return Page(
            title(self.analysis, brief=len(scene.panes) > 1) if titled else "",
            canvas_picture(self.analysis.scene, frame, self.analysis, scene.pinned),
            _explanation(self.analysis) if explained else (),
            beside=explained,
        )


def card_page(scene: Scene, name: str, width: float, titled: bool = True) -> Page:
    """One card, laid out at a width that keeps its text in proportion to the figure."""
    camera, topic = Photographer(720, 560, sharpness=1), TOPICS[name]
    camera.page(replace(scene, panes=(scene.pane,), active=0))
    card = topic.card(_subject(camera.analysis, width))
    return Page(topic.title if titled else "", card.picture, card.sheet, width=width)


def _subject(analysis: Analysis, width: float) -> Subject:
    return Subject(analysis.source, analysis.frame, analysis, analysis.scene.pinned, width)


def _explanation(analysis: Analysis) -> Sheet:
    sheet: list[Rich | Table] = []
    if analysis.run and analysis.scene.step is None:
        sheet.append(outcome(analysis))
    for topic in (TOPICS["update"], TOPICS["equation"]):
        if topic.applies(analysis):
            sheet += [
                plain(topic.title, bold=True),
                *topic.make(_subject(analysis, SHEET_WIDTH)).sheet,
            ]
    return sheet
