"""What is exported: a picture and typeset text, under a title."""

import math
from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass, field, replace

import numpy as np

from algorithms.errors import NoModel
from gui.core.analysis.analyser import Analyser
from gui.core.analysis.analysis import Analysis
from gui.core.analysis.cache import Cache
from gui.core.analysis.comparison import compare
from gui.core.document import edits
from gui.core.document.class_style import ClassStyles
from gui.core.document.figure_style import FigureStyle
from gui.core.document.scene import MAX_PANES, Scene

from .canvas import canvas_picture
from .cards import CARD_TYPES, CardContext
from .formulas import written
from .layers import LAYERS
from .layers.disagreement import DISAGREEMENT
from .picture import CAPTIONED_MARGINS, Picture
from .styling import margins_of, styled
from .summary import outcome, title
from .text import Formula, Rich, Run, Sheet, TextTable, plain
from .typesetting import Typesetter, continued, words_of

SHEET_WIDTH, LEGEND_ROW = 300, 20
SHARPNESS = 2  # pixels of the regions to a pixel of the page


@dataclass(frozen=True, eq=False)
class Page:
    title: str
    picture: Picture | None
    sheet: Sheet = ()
    beside: bool = False  # whether the sheet is to the right of the picture, or below it
    width: float = SHEET_WIDTH  # of a page without a picture
    tiles: Sequence["Page"] = ()  # instead of all the above: pages of one size, in a grid
    columns: int = 1  # of that grid
    heading: Sequence[Rich] = ()  # the lines of a typed title, above everything else
    style: FigureStyle = field(default_factory=FigureStyle)
    class_styles: ClassStyles = ()
    legend: Sequence[Rich] = ()  # rows of entries, below everything else


def title_height(lines: int) -> float:
    return 10 + 22 * lines if lines else 0


def title_sheet(text: str, setter: Typesetter, width: float, scale: float = 1) -> list[Rich]:
    first, *rest = text.split("\n")
    return [setter.fitted(plain(line, bold=line is first), width, scale) for line in (first, *rest)]


def typed_title(style: FigureStyle, width: float) -> list[Rich]:
    """Return the lines of the author's title, broken by a generous guess at their widths."""
    lines: list[Rich] = []
    used = np.inf
    for word in words_of(written(style.title)) if style.titled else ():
        length = sum(14 * it.width for it in word if isinstance(it, Formula))
        length += sum(6.8 * len(it.text) for it in word if isinstance(it, Run))
        if used + length > width - 24:
            lines.append(())
            used = 0
        lines[-1], used = continued(lines[-1], word), used + length
    return lines


def grid_of(count: int, width: float, height: float) -> tuple[int, int]:
    """Return the columns and rows that leave the plots' shorter side the longest."""
    left, top, right, bottom = CAPTIONED_MARGINS

    def shorter_side(grid: tuple[int, int]) -> float:
        return min(width / grid[0] - left - right, height / grid[1] - top - bottom)

    return max(((n, math.ceil(count / n)) for n in range(1, count + 1)), key=shorter_side)


class PageBuilder:
    """Makes pages of the canvas, of a size in pixels. `analysis` is of the last active pane."""

    analysis: Analysis

    def __init__(self, width: float, height: float, sharpness: float = SHARPNESS) -> None:
        self.size, self.sharpness = (width, height), sharpness
        cache = Cache()
        self._analysers = [
            Analyser(LAYERS, cache, most_edges=np.inf, previews=False) for _ in range(MAX_PANES)
        ]

    def forked(self) -> "PageBuilder":
        """Return a builder that starts from this one's fits, and leaves them as they are."""
        other = copy(self)
        other._analysers = [*map(copy, self._analysers)]
        return other

    def page(self, scene: Scene, titled: bool = True, explained: bool = False) -> Page:
        """Return the scene's page, in its figure style."""
        tiles, style = [], scene.figure
        heading = typed_title(style, self.size[0])
        titled = titled and style.titled and (len(scene.panes) > 1 or not heading)
        scenes = [edits.activate_pane(scene, index) for index in range(len(scene.panes))]
        analyses = [self._analyse(it, titled, explained, len(heading)) for it in scenes]
        for index, analysis in enumerate(analyses):
            if DISAGREEMENT.is_shown(scenes[index]):
                (found,) = compare(analysis, analyses[scenes[index].other_pane], on_screen=False)
                analysis = replace(analysis, disagreement=found)
            tiles.append(_pane_page(analysis, titled, explained))
            if index == scene.active:
                self.analysis = analysis
        columns, _ = grid_of(len(tiles), *self.size)
        page = Page("", None, tiles=tiles, columns=columns) if len(tiles) > 1 else tiles[0]
        return replace(page, heading=heading, style=style)

    def quick_analysis(self, scene: Scene) -> Analysis:
        """Shrink the canvas to nothing and analyse the scene, to learn its settings and cards."""
        self.size = 0, 0
        self.page(scene)
        return self.analysis

    def _analyse(self, scene: Scene, titled: bool, explained: bool, heading: int) -> Analysis:
        count, (left, top, right, bottom) = len(scene.panes), margins_of(scene.figure)
        columns, rows = grid_of(count, *self.size)
        beside = SHEET_WIDTH if explained and count == 1 else 0
        width = self.size[0] / columns - left - right - beside
        height = (self.size[1] - title_height(heading)) / rows - top - bottom
        height -= title_height(min(count, 2) if titled else 0)
        frame = scene.figure.frame(scene.view, max(width, 8), max(height, 8), self.sharpness)
        *_, analysis = self._analysers[scene.active].analyse(scene, frame)
        return analysis


def _pane_page(analysis: Analysis, titled: bool, explained: bool) -> Page:
    scene, compares = analysis.scene, len(analysis.scene.panes) > 1
    return Page(
        title(analysis, brief=compares) if titled else "",
        styled(canvas_picture(scene, analysis.frame, analysis, scene.pinned), scene.figure),
        _explanation(analysis) if explained and not compares else (),
        beside=explained and not compares,
        style=scene.figure,
        class_styles=scene.class_styles,
    )


def card_page(scene: Scene, name: str, width: float, titled: bool = True) -> Page:
    """Return the page of one card, at a width that keeps its text in proportion."""
    builder, card_type = PageBuilder(720, 560, sharpness=1), CARD_TYPES[name]
    builder.page(scene if DISAGREEMENT.is_shown(scene) else edits.only_active_pane(scene))
    if not card_type.applies(builder.analysis):  # it was still on show, from before the last change
        raise NoModel(f"“{card_type.title}” no longer applies here.")
    card = card_type.card(card_context_of(builder.analysis, width))
    if not (card.picture or any(card.sheet)):
        raise NoModel(f"“{card_type.title}” has nothing to draw yet.")
    style = FigureStyle(font_size=scene.figure.font_size)
    picture = card.picture and replace(card.picture, style=style)
    heading = card_type.title if titled else ""
    return Page(
        heading, picture, card.sheet, width=width, style=style, class_styles=scene.class_styles
    )


def card_context_of(analysis: Analysis, width: float) -> CardContext:
    return CardContext(analysis.source, analysis.frame, analysis, analysis.scene.pinned, width)


def _explanation(analysis: Analysis) -> Sheet:
    sheet: list[Rich | TextTable] = []
    if analysis.run and analysis.scene.step is None:
        sheet.append(outcome(analysis))
    for card_type in CARD_TYPES.values():
        if card_type.is_animated and card_type.applies(analysis):
            sheet += [
                plain(card_type.title, bold=True),
                *card_type.card(card_context_of(analysis, SHEET_WIDTH)).sheet,
            ]
    return sheet
