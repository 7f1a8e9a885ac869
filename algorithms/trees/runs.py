"""The growth of a tree, a forest or a boosted vote, replayed from the finished model."""

from abc import abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate
from typing import Any, Self

import numpy as np

from ..arrays import Floats, Indices
from ..models.training_run import Ending, Step, TrainingRun
from ..progress import checkpoint
from .encoding import Encoding
from .voting_tree import VotingTree


@dataclass(eq=False)
class TreeRun(TrainingRun):
    """A finished run, each step of which adds one of the trees unless a subclass says otherwise."""

    members: tuple[VotingTree, ...]
    encoding: Encoding
    codes: Floats  # the training points, encoded
    y: Indices

    def __post_init__(self) -> None:
        self.length = len(self.members)

    @property
    def ending(self) -> Ending:
        return Ending.FINISHED

    def advanced(self) -> Self:
        return self

    def state_at(self, number: int) -> Mapping[str, Any]:
        return {"members": self.members[:number]}

    def step(self, number: int) -> Step:
        return Step()  # the trees' own cards and layers tell it

    def curves(self) -> dict[str, Floats]:
        return {"training errors": self.errors}

    def held_out_curves(self, X: Floats, y: Indices) -> dict[str, Floats]:
        return {"test errors": self.errors_on(self.encoding.encoded(X), y)}

    @cached_property
    def errors(self) -> Floats:
        return self.errors_on(self.codes, self.y)

    def errors_on(self, codes: Floats, y: Indices) -> Floats:
        """Return rows of (step, errors among these points)."""
        votes, total, rows = np.zeros((len(y), self.y.max() + 1)), 0.0, []
        for number, member in enumerate(self.members, start=1):
            checkpoint()
            votes += member.votes_at(codes)
            total += member.weight
            rows.append((number, np.count_nonzero((votes / total).argmax(axis=1) != y)))
        return np.array(rows, float)


class SplitRun(TreeRun):
    """One tree, split by split."""

    step_name = "split"

    def __post_init__(self) -> None:
        self.length = len(self.members[0].splits)

    def state_at(self, number: int) -> Mapping[str, Any]:
        (tree,) = self.members
        return {"members": (tree if number == self.length else replace(tree, most_splits=number),)}

    def round_ends(self) -> list[int]:
        return list(accumulate(len(level) for level in self.members[0].levels))

    def errors_on(self, codes: Floats, y: Indices) -> Floats:
        (tree,) = self.members
        points, nodes = tree.nodes.decision_path(codes).nonzero()
        is_wrong = tree.votes.argmax(axis=1)[nodes] != y[points]
        wrong = np.bincount(nodes[is_wrong], minlength=tree.nodes.node_count)
        after = wrong[tree.nodes.children_left] + wrong[tree.nodes.children_right]
        errors = np.append(wrong[0], (after - wrong)[tree.splits]).cumsum()
        return np.column_stack([np.arange(len(errors), dtype=float), errors])


class EnsembleRun(TreeRun):
    """Trees that each saw the training points under other weights."""

    @abstractmethod
    def point_weights(self, number: int) -> Floats:
        """Return each point's weight for the tree of that step. The weights add up to 1."""
