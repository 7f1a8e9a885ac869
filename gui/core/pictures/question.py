"""A question and its answer: one frame, first with nothing from the model and then with it."""

from dataclasses import replace

from algorithms.errors import Refusal
from gui.core.analysis.analysis import Analysis
from gui.core.document import edits
from gui.core.document.annotation_edits import places_of, query_index
from gui.core.document.scene import Scene

from .canvas import canvas_picture
from .cards import CARD_TYPES
from .layers.regions import BOUNDARY
from .page import Page, PageBuilder, card_context_of
from .styling import styled
from .text import Sheet, class_name, plain, vector
from .titles import classifier_title

# The cards that work a prediction out. The first that applies is used.
_WORKED = (
    *("vote", "kernel sum", "tree vote", "path", "forward pass"),
    *("sigmoid", "bayes", "distances", "neuron", "geometry"),
)


def question_and_answer(scene: Scene, builder: PageBuilder) -> tuple[Page, Page]:
    """Return the two pages, for the active pane. The answer is longer by its card."""
    if (index := query_index(scene)) is None:
        raise Refusal("A question needs a query point: put one down with Annotate → Query point.")
    query = places_of(scene.annotations[index], scene)[0]
    figure = replace(scene.figure, grid=True)
    scene = replace(scene, panes=(scene.pane,), active=0, figure=figure)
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
    question = replace(answer, picture=styled(bare, figure))
    return question, replace(answer, sheet=_working(analysis, predicted))


def _working(analysis: Analysis, predicted: int) -> Sheet:
    """Return the model's name, and how it arrives at its class for the probe."""
    context = card_context_of(analysis, analysis.frame.width)
    assert context.probe is not None
    heading = plain(classifier_title(analysis.scene, analysis.model), bold=True)
    place = plain(f"At {vector(context.probe, context.digits)}: ")
    verdict = place + class_name(context.names, predicted, True)
    card_type = next((CARD_TYPES[it] for it in _WORKED if CARD_TYPES[it].applies(analysis)), None)
    sheet = card_type.card(context).sheet if card_type else ()
    return [heading, *([] if verdict in sheet else [verdict]), *sheet]
