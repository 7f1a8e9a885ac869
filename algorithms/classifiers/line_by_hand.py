"""A line whose weights are given, not learnt."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Indices
from ..errors import NoModel
from ..models.linear import LinearClassifier
from ..models.parameters import Value, parameter

_RANGE = {"low": -1e110, "high": 1e110, "shown": "always"}


@dataclass(eq=False)
class LineByHand(LinearClassifier):
    """Classify two classes in the plane by the sign of w₁·x₁ + w₂·x₂ + b, with given weights.

    Parameters
    ----------
    w1, w2 : float, default=1 and -1
        The weights of the two features.
    b : float, default=0
        The bias.

    Attributes
    ----------
    classes : ndarray of shape (classes,)
        The labels, sorted.
    weights : ndarray of shape (3,)
        (w₁, w₂, b).

    Examples
    --------
    >>> model = LineByHand(w1=1, w2=0, b=-2).fit([[0, 0], [5, 5]], ["a", "b"])
    >>> model.predict([[1, 9], [3, 0]]).tolist()
    ['a', 'b']
    """

    title = "Line by hand"
    summary = "Drag and turn a line, or type its weights"
    learns = False

    w1: float = parameter(1.0, "w₁", "The weight of the feature across.", **_RANGE)
    w2: float = parameter(-1.0, "w₂", "The weight of the feature up.", **_RANGE)
    b: float = parameter(0.0, "b", "The bias.", **_RANGE)

    def learn(self, X: Floats, y: Indices) -> None:
        if len(self.classes) != 2:
            raise NoModel(f"One line separates two classes, and there are {len(self.classes)}.")
        if X.shape[1] != 2:
            raise NoModel(f"A line by hand needs two features, and there are {X.shape[1]}.")
        self.discriminants = np.array([np.zeros(3), self.line()])

    def line(self) -> Floats:
        """Return the line that the parameters define.

        Returns
        -------
        ndarray of shape (3,)
            (w₁, w₂, b).

        Examples
        --------
        >>> LineByHand(b=2).line()
        array([ 1., -1.,  2.])
        """
        return np.array([self.w1, self.w2, self.b])

    def settings_for(self, line: Floats) -> dict[str, Value]:
        """Return the parameters that define a line.

        Parameters
        ----------
        line : ndarray of shape (3,)
            (w₁, w₂, b).

        Returns
        -------
        dict
            The parameters' values, by name.

        Examples
        --------
        >>> LineByHand().settings_for(np.array([3.0, 4.0, 5.0]))
        {'w1': 3.0, 'w2': 4.0, 'b': 5.0}
        """
        return dict(zip(("w1", "w2", "b"), line.tolist(), strict=True))
