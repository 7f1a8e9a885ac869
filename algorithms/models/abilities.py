"""What a model may be able to do. Displays ask this, and never which classifier it is."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, Protocol, runtime_checkable

from ..accelerated.voting import VoteResult, Voters
from ..arrays import Extent, Floats, Indices, Mask
from .parameters import Value

if TYPE_CHECKING:
    from ..geometry.plane import Plane
    from ..machine import Machine
    from .base import Classifier


@runtime_checkable
class HasNeighbours(Protocol):
    def count_votes(self, Q: Floats) -> VoteResult: ...

    def voters_at(self, query: Floats) -> Voters: ...

    def ball(self, directions: Floats, radius: float) -> Floats: ...


@runtime_checkable
class HasTies(Protocol):
    def tied_classes(self, Q: Floats) -> Mask:
        """Mark, as queries × classes, each class that wins under some way of breaking ties."""


@runtime_checkable
class DrawnByHand(Protocol):
    def line(self) -> Floats: ...

    def settings_for(self, line: Floats) -> dict[str, Value]: ...


@runtime_checkable
class HasMeans(Protocol):
    def class_means(self) -> Floats: ...

    def distances_to_means(self, Q: Floats) -> Floats:
        """Return queries × classes."""


@runtime_checkable
class Projects(Protocol):
    def projection(self) -> tuple[Floats, Floats]:
        """Return the class means, and the unit direction that separates them best."""


@runtime_checkable
class HasScores(Protocol):
    def scores(self, Q: Floats) -> Floats:
        """Return queries × classes; the highest score wins."""


@runtime_checkable
class HasProbabilities(HasScores, Protocol):
    def probabilities(self, Q: Floats) -> Floats:
        """Return queries × classes."""


@runtime_checkable
class StartsFromLine(Protocol):
    def settings_to_start_from(self, line: Floats) -> dict[str, Value]: ...


@runtime_checkable
class FitsCurve(Protocol):
    def fit(self, x: Floats, y: Floats) -> object: ...

    def heights(self, x: Floats) -> Floats: ...


@runtime_checkable
class SweepsAtOnce(Protocol):
    """A model whose one fit, at the main parameter's last value, serves all the values."""

    def sweep_losses(self, X: Floats, y: Any, values: Sequence[float]) -> Floats:
        """Return the mean loss on these points at each value."""


@runtime_checkable
class LeavesOneOut(Protocol):
    def left_out_losses(self, X: Floats, y: Any, values: Sequence[float]) -> Floats:
        """Return the mean leave-one-out loss on the training points at each value."""


@runtime_checkable
class HasMargins(Protocol):
    def support_rows(self) -> Indices:
        """Return the training rows that hold the boundary in place."""

    def machines(self) -> Sequence["Machine"]:
        """Return the solution for each pair of classes."""


@runtime_checkable
class HasSplits(Protocol):
    def splits(self, extent: Extent) -> Floats: ...


@runtime_checkable
class HasSlices(Protocol):
    def on_plane(self, plane: "Plane") -> "Classifier | None":
        """Return an equal model of places on the plane whose regions are quick, if there is one."""


@runtime_checkable
class VotesInRectangles(Protocol):
    """A model whose rectangles cast votes. Over each place, the highest sum wins."""

    def rectangles(self, xs: Floats, ys: Floats) -> tuple[Indices, Floats]:
        """Return rows of (start, stop) in xs and (start, stop) in ys, and each row's votes."""

    def probabilities_of(self, votes: Floats) -> Floats: ...


@runtime_checkable
class ScoresGrids(Protocol):
    def pairwise_scores(self, xs: Floats, ys: Floats) -> Iterator[tuple[int, int, Floats]]:
        """Yield each pair of classes, with ys × xs scores, positive where the second wins."""


@runtime_checkable
class BoundsScores(Protocol):
    def sure_classes(self, centres: Floats, reaches: Floats) -> Indices:
        """Return the class throughout each rectangle centre ± reach, or −1 if that is in doubt."""


@runtime_checkable
class ScoresStrips(Protocol):
    def score_strips(self, xs: Floats, ys: Floats) -> Iterator[tuple[slice, Floats]]:
        """Yield strips of rows, with each later class's lead over the first at their pixels."""
