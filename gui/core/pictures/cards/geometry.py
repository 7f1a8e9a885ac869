"""The geometry of a line in numbers, and what can be done with one drawn by hand."""

from functools import partial

import numpy as np

from algorithms.classifiers import CLASSIFIERS
from algorithms.geometry.lines import foot, signed_distance
from algorithms.models.abilities import StepwiseClassifier
from gui.core.document import edits

from ..instruments.line import line_through
from ..text import Rich, Table, maths, number, plain, rich, vector
from .card import Act, Card, Subject
from .vote import probe_offers


def geometry(subject: Subject) -> Card:
    f, probe, digits = subject.line, subject.probe, subject.digits
    assert f is not None
    facts = [
        ("‖*w‖", number(np.hypot(*f[:2]), digits), ""),
        ("−b/‖*w‖", number(-signed_distance(f, np.zeros(2)), digits), "from the origin"),
    ]
    sheet: list[Rich | Table] = [rich("$*w$ stands at right angles to the line.", "muted")]
    if probe is not None:
        facts += [
            ("f(*x)", number(f[:2] @ probe + f[2], digits), "at the probe"),
            ("f(*x)/‖*w‖", number(signed_distance(f, probe), digits), "from the line"),
        ]
    sheet.append(
        Table([[maths(a), plain(f"= {b}"), plain(c, "muted")] for a, b, c in facts], "rll")
    )
    if probe is not None:
        base = vector(foot(f, probe), digits)
        sheet.append(maths("*x = ") + plain(f"{vector(probe, digits)} has its foot at {base}."))
    return Card(sheet, offers=[layer_offer(subject, "geometry", "it"), *probe_offers(subject)])


def layer_offer(subject: Subject, layer: str, name: str) -> Act:
    on = not subject.shows(layer)
    return Act(
        f"{'Draw' if on else 'Hide'} {name}", partial(edits.show_layer, layer=layer, on=on), True
    )


def by_hand(subject: Subject) -> Card:
    means = subject.analysis.scatter.means
    w = means[1] - means[0]
    w = w / np.hypot(*w) if w.any() else np.array([1.0, 0.0])
    between = partial(line_through, context=subject, pivot=means.mean(axis=0), w=w)
    offers = [Act("Put it between the means", between, True)]
    offers += [
        Act(
            f"Start the {kind.title.lower()} here",
            partial(edits.start_from_line, classifier=name),
            True,
        )
        for name, kind in CLASSIFIERS.items()
        if issubclass(kind, StepwiseClassifier)
    ]
    return Card(
        [rich("Drag the foot of $*w$ to move the line, and its tip to turn it.")], offers=offers
    )
