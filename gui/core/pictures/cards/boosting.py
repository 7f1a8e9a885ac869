"""One round of AdaBoost, in numbers."""

import numpy as np

from algorithms.classifiers.adaboost import AdaBoost, BoostingRun
from gui.core.analysis.analysis import Analysis

from ..layers.splits import rule_text
from ..text import Rich, class_name, counted, maths, number, plain, rich
from .card import Card, CardContext
from .ensemble import ensemble_of


def has_round(analysis: Analysis) -> bool:
    return isinstance(analysis.run, BoostingRun) and analysis.position > 0


def this_round(context: CardContext) -> Card:
    model, run = ensemble_of(context)
    assert isinstance(model, AdaBoost) and isinstance(run, BoostingRun)
    stump, epsilon, K = model.members[-1], run.weighted_errors[model.step - 1], len(model.classes)
    mistakes = int(np.count_nonzero(stump.decide(run.codes) != run.y))
    sheet = [plain(f"Round {model.step:,}", "muted"), _stump_in_words(context)]
    if epsilon == 0:
        return Card([*sheet, rich("It makes no mistake, so $ε = 0$ and boosting ends.")])
    more, more_in_numbers = (" + ln(K − 1)", f" + ln {K - 1}") if K > 2 else ("", "")
    sheet += [
        plain(f"It gets {mistakes:,} of {counted(len(run.y), 'point')} wrong."),
        plain("They weigh ") + maths("ε = ") + plain(number(epsilon), "accent", True),
        maths(f"α = ln((1 − ε) / ε){more}"),
        plain(f"   = ln({number(1 - epsilon)} / {number(epsilon)}){more_in_numbers} = ")
        + plain(number(stump.weight), "accent", True),
        rich("Next, each mistake's weight is multiplied by $e^α$ = ")
        + plain(f"{number(np.exp(stump.weight))}, and all are scaled to add up to 1."),
    ]
    if model.step == run.length < model.rounds:
        sheet.append(plain("The next stump is no better than a guess, so boosting ends."))
    if context.analysis.step:
        sheet.append(plain("Larger points weigh more.", "muted"))
    return Card(sheet)


def _stump_in_words(context: CardContext) -> Rich:
    model, _ = ensemble_of(context)
    stump = model.members[-1]
    said = model.classes[stump.votes[stump.leaves].argmax(axis=1)]
    yes, no = (class_name(context.names, it, most=14) for it in said[[0, -1]])
    if said[0] == said[-1]:
        return plain("The stump says ") + yes + plain(" everywhere.")
    question = plain(rule_text(context, stump, 0), "accent", True)
    return plain("If ") + question + plain(" then ") + yes + plain(", else ") + no
