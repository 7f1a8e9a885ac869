"""The vote at the probe: who takes part, and how a tie was settled."""

from functools import partial

import numpy as np

from algorithms.classifiers.knn import Voters
from algorithms.models.abilities import HasNeighbours
from gui.core.document import edits

from ..text import Rich, Table, class_name, counted, number, plain, rich, vector
from .card import Act, Card, Subject

_MOST_ROWS = 15


def probe_offers(subject: Subject) -> list[Act]:
    if subject.scene.probe:
        return [Act("Remove the probe", partial(edits.pin_probe, place=None))]
    middle = subject.frame.rounded(subject.analysis.scatter.means.mean(axis=0))
    return [Act("Place a probe", partial(edits.pin_probe, place=middle))]


def vote(subject: Subject) -> Card:
    model, probe, fitted = subject.model, subject.probe, subject.fitted
    assert isinstance(model, HasNeighbours)
    if probe is None:
        hint = "Move a probe about to see who they are."
        return Card([rich("The $k$ nearest points vote.")], None, probe_offers(subject), hint)
    query = fitted.scaling.apply(probe[None])
    voters, poll = model.voters_at(query[0]), model.poll(query)
    y, votes = subject.analysis.sample.training.y[voters.rows], poll.votes[0]
    classes, winner = fitted.model.classes, fitted.model.classes[poll.winners[0]]

    sheet: list[Rich | Table] = [
        plain(f"At {vector(probe, subject.digits)}: ") + class_name(subject.names, winner, True),
        _tally(votes, subject),
    ]
    if (sharing := voters.shares < 1).any():
        left = counted(round(voters.shares[sharing].sum()), "vote")
        sheet.append(plain(f"{sharing.sum():,} points are equally far, and share the last {left}."))
    if len(tied := classes[votes == votes.max()]) > 1:
        nearest = np.sort([voters.distances[y == c][0] for c in tied])
        why = "has the nearest member."
        if np.isclose(nearest[0], nearest[1], rtol=1e-12, atol=0):
            why = "is the first of the classes whose nearest members are equally near."
        sheet.append(
            plain("The vote is tied. ", "alert")
            + class_name(subject.names, winner)
            + plain(f" {why}")
        )
    sheet.append(_ranking(voters, y, subject))
    if len(y) > _MOST_ROWS:
        sheet.append(
            plain(
                f"and {len(y) - _MOST_ROWS:,} more, out to {number(voters.distances[-1])}", "muted"
            )
        )
    if fitted.standardised:
        sheet.append(plain("Distances are between standardised features.", "muted"))
    return Card(sheet, offers=probe_offers(subject))


def _tally(votes: np.ndarray, subject: Subject) -> Table:
    rows, blocks_a_vote = [], min(votes.sum(), 10) / votes.sum()
    for index in np.argsort(-votes, kind="stable")[: np.count_nonzero(votes)]:
        c, count = int(subject.fitted.model.classes[index]), votes[index]
        bar = plain("■" * round(blocks_a_vote * count), c)
        rows.append([class_name(subject.names, c), plain(number(count), bold=True), bar])
    return Table(rows, "lrl")


def _ranking(voters: Voters, y: np.ndarray, subject: Subject) -> Table:
    rows = [[plain(title, "muted") for title in ("", "Neighbour", "Distance", "Vote")]]
    for rank in range(min(len(y), _MOST_ROWS)):
        distance, share = number(voters.distances[rank], 4), number(voters.shares[rank])
        name = class_name(subject.names, y[rank], most=14)
        rows.append([plain(str(rank + 1), "accent"), name, plain(distance), plain(share)])
    return Table(rows, "rlrr")
