"""A question and its answer: one frame, first with nothing from the model and then with it."""

from dataclasses import replace

import numpy as np

from algorithms.arrays import Floats
from algorithms.errors import Refusal
from gui.core.analysis.analysis import Analysis
from gui.core.document import edits
from gui.core.document.annotation_edits import places_of, query_index
from gui.core.document.figure_style import FigureStyle
from gui.core.document.scene import Scene

from .canvas import canvas_picture
from .cards import CARD_TYPES, Card
from .layers.regions import BOUNDARY
from .page import Page, PageBuilder, card_context_of
from .picture import Picture
from .styling import styled
from .text import class_name, plain, vector
from .titles import classifier_title

_MOST_UNITS = 20  # along an axis whose grid has a line at each whole number
_PLOT_WIDTH = 360  # of a card's plot, in pixels
# The cards that work a prediction out. The first that applies is used.
_WORKED = (
    *("vote", "kernel sum", "tree vote", "path", "forward pass"),
    *("sigmoid", "bayes", "distances", "neuron", "geometry"),
)


def question_and_answer(scene: Scene, builder: PageBuilder) -> tuple[Page, Page, Picture | None]:
    """Return the active pane's question, its answer, and any plot that the answer's card has."""
    if (index := query_index(scene)) is None:
        raise Refusal("A question needs a query point: put one down with Annotate → Query point.")
    query = places_of(scene.annotations[index], scene)[0]
    figure = _with_grid(scene, query)
    scene = replace(edits.only_active_pane(scene), figure=figure)
    answer = builder.page(edits.pin_probe(BOUNDARY.switched(scene, True), query), titled=False)
    analysis = builder.analysis
    x0, x1, y0, y1 = analysis.frame.extent
    if not (x0 <= query[0] <= x1 and y0 <= query[1] <= y1):
        raise Refusal("The query point is outside the figure; move it, or widen the limits.")
    if (predicted := analysis.class_at(query)) is None:
        cause = analysis.problem or "The model predicts no class at the query point."
        raise Refusal(f"There is no answer. {cause}")

    # Drawn afresh without the analysis, so that no mark of the model's can be left in.
    given = tuple(it for it in scene.annotations if it.kind in ("label", "query"))
    bare = canvas_picture(replace(analysis.scene, annotations=given), analysis.frame, None, None)
    asked, solved = styled(bare, figure), answer.picture
    assert solved
    # The legend stays as it was, to hide no more. Its further entries go below the picture.
    further = solved.legend[len(asked.legend) :]
    key = [sum((entry + plain("    ") for entry in further), ())] if further else []
    solved = replace(solved, legend=asked.legend, keep_clear=asked.keep_clear)
    card = _worked_card(analysis, predicted)
    return (
        replace(answer, picture=asked),
        replace(answer, picture=solved, sheet=[*key, *card.sheet]),
        card.picture,
    )


def _with_grid(scene: Scene, query: Floats) -> FigureStyle:
    """Return the scene's style with a grid, from which whole coordinates can be read off."""
    figure, extent = scene.figure, scene.view.extent
    spans = np.diff([figure.xlim or extent[:2], figure.ylim or extent[2:]])
    is_whole = not scene.view.reduction and not np.any(np.vstack([scene.points, query]) % 1)
    usual = (1.0, 1.0) if is_whole and spans.max() <= _MOST_UNITS else None
    return replace(figure, grid=True, tick_step=figure.tick_step or usual)


def _worked_card(analysis: Analysis, predicted: int) -> Card:
    """Return the model's name, and how it arrives at its class for the probe."""
    context = card_context_of(analysis, min(analysis.frame.width, _PLOT_WIDTH))
    assert context.probe is not None
    heading = plain(classifier_title(analysis.scene, analysis.model), bold=True)
    place = plain(f"At {vector(context.probe, context.digits)}: ")
    verdict = place + class_name(context.names, predicted, True)
    card_type = next((CARD_TYPES[it] for it in _WORKED if CARD_TYPES[it].applies(analysis)), None)
    card = card_type.card(context) if card_type else Card()
    lines = [heading] if verdict in card.sheet else [heading, verdict]
    return replace(card, sheet=[*lines, *card.sheet])
