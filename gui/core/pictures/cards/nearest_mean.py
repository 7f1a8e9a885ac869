"""The probe's distances to the class means."""

import numpy as np

from algorithms.models.abilities import HasMeans

from ..text import Rich, TextTable, class_name, column_titles, number, plain, vector
from .card import Card, CardContext, CardType, core_is, threshold_note
from .probe import at_probe, probe_offers

_MOST_CLASSES = 12


def distances(context: CardContext) -> Card:
    fitted, probe, model = context.fitted, context.probe, context.fitted.core
    assert isinstance(model, HasMeans)
    if probe is None:
        hint = "Move a probe about to see its distances."
        return Card([plain(f"{model.summary}.")], None, probe_offers(context), hint)
    found = model.distances_to_means(fitted.features(probe[None]))[0]
    rows = [column_titles("Class", "" if fitted.terms else "Mean", "Distance")]
    for i in np.argsort(found, kind="stable")[:_MOST_CLASSES]:
        mean = ""
        if not fitted.terms:
            mean = vector(fitted.scaling.undo(model.class_means()[i]), context.digits)
        distance = plain(number(found[i], 4), bold=bool(found[i] == found.min()))
        rows.append([class_name(context.names, model.classes[i], most=12), plain(mean), distance])
    sheet: list[Rich | TextTable] = [at_probe(context), TextTable(rows, "lrr")]
    if len(found) > _MOST_CLASSES:
        sheet.append(plain(f"These are the {_MOST_CLASSES} nearest means.", "muted"))
    if fitted.standardised or fitted.terms:
        space = "terms" if fitted.terms else "features"
        kind = "standardised" if fitted.standardised else "the"
        sheet.append(plain(f"Distances are between {kind} {space}.", "muted"))
    return Card([*sheet, *threshold_note(context)], offers=probe_offers(context))


DISTANCES = CardType("Distances to the means", distances, core_is(HasMeans), needs_probe=True)
