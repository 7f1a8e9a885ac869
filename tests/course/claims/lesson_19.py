"""Thresholds, ROC and unequal classes."""

from fractions import Fraction

import numpy as np
from sklearn.metrics import accuracy_score, confusion_matrix, precision_score, recall_score

from gui.core.pictures.cards.thresholds import Costs

from ..facts import n, when


class Counts:
    def __init__(self, s):
        table = confusion_matrix(s.data.y, s.analysis.predicted)
        (self.tn, self.fp), (self.fn, self.tp) = table.tolist()
        self.sick, self.called = self.tp + self.fn, self.tp + self.fp


def scores(s):
    return s.fitted.core.probabilities(s.data.X)[:, 1]


def accuracy(_, s):
    c = Counts(s)
    return [
        f"{s.count()} patients, {c.sick} are sick",
        when(c.called == 0, f"It scores {s.accuracy()}, and misses every"),
    ]


def threshold(usual, low):
    a, b = Counts(usual), Counts(low)
    return [
        when(np.array_equal(usual.analysis.predicted, scores(usual) >= 0.5), "threshold is 0.5"),
        f"Lower it to {low.scene.pane.threshold}",
        f"{b.tp} of the {b.sick} sick, up from {a.tp}",
        f"from {a.fp} to {b.fp}",
    ]


def confusion(s, _):
    c = Counts(s)
    return [f"{c.fn} false negatives", f"found: {c.tp} of {c.sick}", f"right: {c.tp} of {c.called}"]


def precision_against_recall(*states):
    sentences = (
        "At {}, recall is {:.2f} and precision {:.2f}",
        "At {}, recall rises to {:.2f}, and precision falls to {:.2f}",
    )
    return [
        words.format(s.scene.pane.threshold, c.tp / c.sick, c.tp / c.called)
        for words, s, c in zip(sentences, states, map(Counts, states), strict=True)
    ]


def roc(s, *_):
    sick, healthy = (scores(s)[s.data.y == c] for c in (1, 0))
    auc = f"{np.mean(sick[:, None] > healthy):.3f}"
    under_diagonal = np.mean(np.linspace(0, 1))
    return [when(auc == s.on_card(r"AUC (\S+)"), auc), f"Guessing gives {n(under_diagonal)}"]


def rare(_, s):
    c = Counts(s)
    return [
        f"{c.sick} of {s.count():,}",
        f"Recall is {c.tp / c.sick:.0%}",
        f"{c.fp / (c.fp + c.tn):.0%} of the healthy",
        f"precision is {c.tp / c.called:.0%}",
    ]


def costs(usual, moved):
    price = usual.scene.state(Costs)
    alarm, miss = price.false_positive, price.false_negative
    before, after = (alarm * c.fp + miss * c.fn for c in map(Counts, (usual, moved)))
    even = Fraction(alarm, alarm + miss)
    return [
        f"negative cost {miss}, and a false positive {alarm}",
        f"{usual.scene.pane.threshold} costs {before}",
        f"${alarm} - s$",
        f"${miss}s$",
        when(n(even) == n(moved.scene.pane.threshold), f"$s = {even}$"),
        f"costs {after}",
    ]


def spam_filter(*_):
    emails = np.arange(1000)
    spam, flagged = emails < 50, (emails >= 10) & (emails < 70)
    (tn, fp), (fn, tp) = confusion_matrix(spam, flagged)
    return [
        f"{len(emails):,} emails, {spam.sum()} are spam",
        f"flags {flagged.sum()} emails, and {tp} of those",
        f"TP = {tp}, FP = {fp}, FN = {fn} and TN = {tn}",
        f"{tp}/{tp + fp} = {precision_score(spam, flagged):.2f}",
        f"{tp}/{tp + fn} = {recall_score(spam, flagged):.2f}",
        f"Accuracy is {accuracy_score(spam, flagged):.0%}",
        f"would score {np.mean(~spam):.0%}",
    ]


def spam_threshold(*_):
    cost, chances = 4, (Fraction(it, 100) for it in range(101))
    least = next(s for s in chances if cost * (1 - s) <= s)
    return [f"{cost} times", f"${cost}(1 - s)$", f"{cost}(1 - s)", f"s \\geq {n(least)}"]


CLAIMS = {
    "Accuracy can mislead": accuracy,
    "A score and a threshold": threshold,
    "The confusion matrix": confusion,
    "Precision against recall": precision_against_recall,
    "The ROC curve": roc,
    "When positives are rare": rare,
    "What mistakes cost": costs,
    "Exercise 1": spam_filter,
    "Exercise 2": spam_threshold,
}
