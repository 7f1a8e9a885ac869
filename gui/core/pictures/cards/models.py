"""Every classifier's held-out accuracy on this data, filled in one by one."""

from collections.abc import Iterator, Mapping
from functools import partial

import numpy as np

from algorithms.arrays import Floats
from algorithms.catalogue import MODELS
from algorithms.errors import NoModel
from algorithms.models.base import Classifier
from algorithms.models.stepwise import StepwiseClassifier
from gui.core.analysis.held_out import (
    CROSS_VALIDATED,
    HeldOut,
    Outcome,
    held_out,
    known_held_out,
    majority,
)
from gui.core.analysis.reduction import Inputs
from gui.core.analysis.sample import Sample
from gui.core.document import edits
from gui.core.document.feature_edits import set_fit_on

from ..picture import Area, Label, Lines, Mark
from ..surface import corners
from ..text import Rich, counted, percent, plain, shortened
from .card import Card, CardAction, CardContext, CardType, diagram, left_out_note

_ROW_HEIGHT = 20
_BAR_START, _BAR_LENGTH = 0.56, 0.22  # as shares of the width


def all_models(context: CardContext) -> Iterator[Card]:
    scene = context.analysis.source
    inputs = Inputs.of(scene)
    sample = inputs.sample()
    if len(sample.training.classes) < 2:
        raise NoModel("This needs training points of two classes.")
    specs = {
        id: (scene if id == scene.pane.classifier else edits.choose_classifier(scene, id)).spec
        for id, model_type in MODELS.items()
        if model_type.can(Classifier) and model_type.factory.learns
    }
    outcomes = {id: known_held_out(inputs, spec) for id, spec in specs.items()}
    # Those that train in steps take longest, so they go last.
    for id in sorted(specs, key=lambda id: specs[id].model_type.can(StepwiseClassifier)):
        if outcomes[id] is None:
            yield _card(context, sample, outcomes)
            outcomes[id] = held_out(inputs, specs[id])
    yield _card(context, sample, outcomes)


def _card(context: CardContext, sample: Sample, outcomes: Mapping[str, Outcome | None]) -> Card:
    scene, ids = context.analysis.source, list(outcomes)
    titles = {id: MODELS.find(id).factory.title for id in ids}
    scored = {id: it.score for id, it in outcomes.items() if isinstance(it, HeldOut)}
    best, (_, commonest, rows) = max(scored.values(), default=None), majority(sample)
    marks: list[Mark] = []
    for line, (id, outcome) in enumerate(outcomes.items()):
        is_best = id in scored and scored[id] == best
        if id == scene.pane.classifier:
            marks.append(Area(corners(0, 1, -line - 1, -line), "accent", 0.16))
        if id in scored:
            end = _BAR_START + _BAR_LENGTH * scored[id][0] / rows
            bar = corners(_BAR_START, end, -line - 0.75, -line - 0.25)
            marks.append(Area(bar, "good" if is_best else "muted", 0.8 if is_best else 0.4))
        name = plain(shortened(titles[id], 19), bold=is_best)
        marks.append(Label(np.array([0.02, -line - 0.5]), name, (0, 0.5)))
        marks.append(Label(np.array([0.98, -line - 0.5]), _score(outcome, is_best), (1, 0.5)))
    level = _BAR_START + _BAR_LENGTH * commonest / rows
    marks.append(Lines(np.array([[level, 0], [level, -len(ids)]]), "ink", 1, dashed=True))
    frame = context.diagram_frame((0, 1, -len(ids), 0), _ROW_HEIGHT * len(ids) / context.width)

    def pick(place: Floats) -> CardAction | None:
        if not 0 <= (line := int(np.floor(-place[1]))) < len(ids):
            return None
        choose = partial(edits.choose_classifier, classifier=ids[line])
        return CardAction(f"Choose {titles[ids[line]]}", choose, is_edit=True)

    method = "Test" if sample.test.any() else CROSS_VALIDATED
    count = scene.dataset.feature_count if scene.fit_on == "all" else len(sample.columns)
    seen = counted(count, "component" if Inputs.of(scene).reduction else "feature")
    notes = [f"{method} accuracy on {seen}, each model as it is set. Dashed: the majority class."]
    notes += [f"{titles[id]}: {it}" for id, it in outcomes.items() if isinstance(it, str)]
    if any(isinstance(it, HeldOut) and it.stopped for it in outcomes.values()):
        notes.append("* A fit reached its limit of iterations.")
    offers = []
    if scene.fit_on == "axes" and len(scene.dataset.features) > 2:
        offers.append(CardAction("Fit all features", partial(set_fit_on, fit_on="all"), True))
    accuracies = [100 * scored[id][0] / rows if id in scored else np.nan for id in ids]
    return Card(
        [*(plain(note, "muted") for note in notes), *left_out_note(sample.left_out)],
        diagram(frame, marks),
        offers,
        "Click a model to choose it.",
        pick,
        drags=False,
        numbers=[("model", list(titles.values())), (f"{method.lower()} accuracy (%)", accuracies)],
    )


def _score(outcome: Outcome | None, is_best: bool) -> Rich:
    if not isinstance(outcome, HeldOut):
        return plain("…" if outcome is None else "none", "muted")
    return plain(("*" if outcome.stopped else "") + percent(*outcome.score), bold=is_best)


ALL_MODELS = CardType(
    "All the models", all_models, lambda it: it.scene.pane.has_classes, slow=True, fills_in=True
)
