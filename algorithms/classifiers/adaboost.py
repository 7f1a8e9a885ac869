"""AdaBoost on decision stumps, in the form called SAMME, which takes any number of classes."""

from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from ..arrays import EPSILON, Floats, Indices, Mask
from ..errors import NoModel
from ..models.parameters import parameter
from ..models.tree_adapter import TreeAdapter
from ..progress import checkpoint
from ..stoppable import stoppable
from ..trees.growing import SEEDS, StumpGrower
from ..trees.runs import EnsembleRun
from ..trees.voting_tree import VotingTree


def boost(X: Floats, y: Indices, rounds: int, seed: int) -> tuple[list[VotingTree], list[float]]:
    """Fit one stump after another, each to weights that stress the mistakes of the last.

    Return the stumps, whose weights are their α, and their weighted errors ε.
    """
    K, random = y.max() + 1, np.random.RandomState(seed)
    w, grower = _first_weights(len(y)), StumpGrower(X, y)
    stumps, errors = [], []
    for _ in range(rounds):
        checkpoint()
        stump = grower.grow(w, random.randint(SEEDS))
        wrong = stump.decide(X) != y
        epsilon = float(np.average(wrong, weights=w))
        if epsilon >= 1 - 1 / K:  # no better than a guess
            break
        alpha = np.log((1 - epsilon) / epsilon) + np.log(K - 1) if epsilon else 1.0
        is_named = stump.votes.argmax(axis=1)[:, None] == np.arange(K)
        votes = np.where(is_named, alpha, -1 / (K - 1) * alpha)
        stumps.append(VotingTree(stump.nodes, votes, float(alpha)))
        errors.append(epsilon)
        if epsilon == 0:
            break
        w = _reweighted(w, wrong, alpha)
    return stumps, errors


def _first_weights(points: int) -> Floats:
    return np.full(points, 1 / points)


def _reweighted(w: Floats, wrong: Mask, alpha: float) -> Floats:
    """Return the weights with the mistakes' multiplied by e^α, scaled to add up to 1."""
    # This rounds as scikit-learn does, so that the same one of two equally good stumps wins.
    w = np.exp(np.log(w) + np.where(wrong, alpha, 0))
    return np.asarray((w / w.sum()).clip(min=EPSILON))


@dataclass(eq=False)
class BoostingRun(EnsembleRun):
    """AdaBoost, round by round. A stump's weight is its α."""

    step_name = "round"

    weighted_errors: tuple[float, ...]  # each round's ε

    def point_weights(self, number: int) -> Floats:
        w = _first_weights(len(self.y))  # worked out afresh: a record would take points × rounds
        for stump in self.members[: number - 1]:
            checkpoint()
            w = _reweighted(w, stump.decide(self.codes) != self.y, stump.weight)
        return w


@dataclass(eq=False)
class AdaBoost(TreeAdapter):
    """Classify by a weighted vote of stumps, each fitted with more weight on earlier mistakes.

    Parameters
    ----------
    rounds : int, default=50
        The most stumps. A stump without mistakes, or no better than a guess, ends the run.
    seed : int, default=0
        The seed that chooses between equally good stumps.

    Attributes
    ----------
    classes : ndarray of shape (classes,)
        The labels, sorted.
    run : BoostingRun
        The rounds: `weighted_errors` holds each ε, and each of `members` has α as its `weight`.

    Examples
    --------
    >>> model = AdaBoost(rounds=3).fit([[0], [2], [4]], ["a", "b", "a"])
    >>> model.predict([[0], [2], [4]]).tolist()
    ['a', 'b', 'a']
    >>> round(model.run.weighted_errors[0], 3)
    0.333
    """

    title = "AdaBoost"
    summary = "Stumps vote, each fitted to the mistakes of those before"
    most_points = 50_000

    rounds: int = parameter(
        50,
        "Rounds",
        "How many stumps vote.",
        low=1,
        high=1000,
        main=True,
        stops=(1, 2, 3, 5, 10, 20, 30, 50, 100, 200),
    )
    seed: int = parameter(0, "Seed", "Chooses between equally good stumps.")

    def grow(self, codes: Floats, y: Indices, cost: float) -> BoostingRun:
        stumps, errors = stoppable(partial(boost, codes, y, self.rounds, self.seed), cost)
        if not stumps:
            raise NoModel("No stump does better than a guess on these points, so none can vote.")
        return BoostingRun(tuple(stumps), self.encoding, codes, y, tuple(errors))

    def scores(self, Q: Floats) -> Floats:
        return self.votes(Q) / (len(self.classes) - 1)

    def probabilities_of(self, votes: Floats) -> Floats:
        odds = np.exp(votes / (len(self.classes) - 1))
        return np.asarray(odds / odds.sum(axis=-1, keepdims=True))

    def build(self) -> Any:
        """Return scikit-learn's equal, for a script. `boost` is quicker."""
        from sklearn.ensemble import AdaBoostClassifier

        return AdaBoostClassifier(n_estimators=self.rounds, random_state=self.seed)

    def cost(self, points: int) -> float:
        return self.cost_of(self.rounds, 1, points, self.feature_count)
