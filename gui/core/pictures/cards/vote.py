"""The vote at the probe: who takes part, and how a tie was settled."""

import numpy as np

from algorithms.accelerated.voting import Voters
from algorithms.models.abilities import HasNeighbours

from ..text import Rich, TextTable, class_name, column_titles, counted, number, plain, rich
from .card import Card, CardContext, threshold_note
from .probe import at_probe, probe_offers

_MOST_ROWS = 15


def vote(context: CardContext) -> Card:
    model, probe, fitted = context.model, context.probe, context.fitted
    assert isinstance(model, HasNeighbours)
    if probe is None:
        hint = "Move a probe about to see who they are."
        return Card([rich("The $k$ nearest points vote.")], None, probe_offers(context), hint)
    query = fitted.scaling.apply(probe[None])
    voters, result = model.voters_at(query[0]), model.count_votes(query)
    y, votes = context.analysis.sample.training.y[voters.rows], result.votes[0]
    classes, winner = fitted.model.classes, int(fitted.predict(probe[None])[0])

    sheet: list[Rich | TextTable] = [
        at_probe(context),
        _tally(votes, context),
    ]
    sheet += threshold_note(context)
    if (sharing := voters.shares < 1).any():
        left = counted(round(voters.shares[sharing].sum()), "vote")
        sheet.append(plain(f"{sharing.sum():,} points are equally far, and share the last {left}."))
    if len(tied := classes[votes == votes.max()]) > 1 and not fitted.threshold:
        nearest = np.sort([voters.distances[y == c][0] for c in tied])
        why = "has the nearest member."
        if np.isclose(nearest[0], nearest[1], rtol=1e-12, atol=0):
            why = "is the first of the classes whose nearest members are equally near."
        sheet.append(
            plain("The vote is tied. ", "alert")
            + class_name(context.names, winner)
            + plain(f" {why}")
        )
    sheet.append(_ranking(voters, y, context))
    if len(y) > _MOST_ROWS:
        sheet.append(
            plain(
                f"and {len(y) - _MOST_ROWS:,} more, out to {number(voters.distances[-1])}", "muted"
            )
        )
    if fitted.standardised:
        sheet.append(plain("Distances are between standardised features.", "muted"))
    return Card(sheet, offers=probe_offers(context))


def _tally(votes: np.ndarray, context: CardContext) -> TextTable:
    rows, blocks_a_vote = [], min(votes.sum(), 10) / votes.sum()
    for index in np.argsort(-votes, kind="stable")[: np.count_nonzero(votes)]:
        c, count = int(context.fitted.model.classes[index]), votes[index]
        bar = plain("■" * round(blocks_a_vote * count), c)
        rows.append([class_name(context.names, c), plain(number(count), bold=True), bar])
    return TextTable(rows, "lrl")


def _ranking(voters: Voters, y: np.ndarray, context: CardContext) -> TextTable:
    rows = [column_titles("", "Neighbour", "Distance", "Vote")]
    for rank in range(min(len(y), _MOST_ROWS)):
        distance, share = number(voters.distances[rank], 4), number(voters.shares[rank])
        name = class_name(context.names, y[rank], most=14)
        rows.append([plain(str(rank + 1), "accent"), name, plain(distance), plain(share)])
    return TextTable(rows, "rlrr")
