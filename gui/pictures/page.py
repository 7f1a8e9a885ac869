"""What is exported: a picture and typeset text, under a title."""

from dataclasses import dataclass

import numpy as np

from gui.model.analysis import Analysis
from gui.model.analyst import Analyst
from gui.model.document import Scene

from .canvas import canvas_picture
from .cards import Card, Subject
from .cards.equation import equation
from .cards.update import update_arithmetic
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


class Photographer:
    """Makes pages of the canvas, each of the same size in pixels."""

    def __init__(self, width: float, height: float, sharpness: float = 2) -> None:
        self._size, self._sharpness = (width, height), sharpness
        self._analyst = Analyst(most_edges=np.inf, previews=False)

    def page(self, scene: Scene, titled: bool = True, explained: bool = False) -> Page:
        (width, height), (left, top, right, bottom) = self._size, AXIS_MARGINS
        width -= left + right + SHEET_WIDTH * explained
        height -= top + bottom + TITLE_HEIGHT * titled
        frame = scene.view.frame(width, height, self._sharpness)
        *_, self.analysis = self._analyst.analyse(scene, frame)
        return Page(
            title(self.analysis) if titled else "",
            canvas_picture(scene, frame, self.analysis),
            _explanation(self.analysis) if explained else (),
            beside=explained,
        )


def card_page(card: Card, titled: bool = True) -> Page:
    return Page(card.title if titled else "", card.picture, card.sheet)


def _explanation(analysis: Analysis) -> Sheet:
    if analysis.fitted is None:
        return ()
    subject, sheet = Subject(analysis, analysis.fitted, SHEET_WIDTH), list[Rich | Table]()
    if analysis.fitted.stepwise and analysis.scene.step is None:
        sheet.append(outcome(analysis))
    for card in (update_arithmetic(subject), equation(subject)):
        if card:
            sheet += [plain(card.title, bold=True), *card.sheet]
    return sheet
