"""What the app computes for a scene, under the short names that the claims use."""

import re
from dataclasses import replace
from functools import cached_property

import numpy as np

from gui.core.analysis.analyser import Analyser
from gui.core.analysis.axis_projection import AxisProjection
from gui.core.analysis.dimensions import curse
from gui.core.analysis.error_curves import error_curve
from gui.core.analysis.matrix import decomposed
from gui.core.analysis.sweeps import sweep_of
from gui.core.document import edits
from gui.core.document.matrix import MatrixStudy
from gui.core.document.view import Reduction
from gui.core.pictures import summary, text
from gui.core.pictures.cards import CARD_TYPES
from gui.core.pictures.layers import LAYERS
from gui.core.pictures.layers.principal import principal_axes
from gui.core.pictures.page import card_context_of
from gui.core.pictures.slide import slide_card


def when(holds, words):
    """A verdict in a caption."""
    assert holds, f"the app does not find that “{words}”"
    return words


def n(value, digits=3):
    return text.number(float(value), digits)


class Facts:
    def __init__(self, scene):
        self.scene, self.data = scene, scene.dataset
        *_, self.analysis = Analyser(LAYERS, previews=False).analyse(
            scene, scene.view.frame(96, 72)
        )
        self.fitted, self.run = self.analysis.fitted, self.analysis.run
        self.model = scene.pane.new_model()

    def pane(self, index):
        return Facts(edits.activate_pane(self.scene, index))

    def having(self, **settings):
        scene = self.scene
        for name, value in settings.items():
            scene = edits.set_parameter(scene, name, value)
        return Facts(scene)

    def seeing(self, features):
        return Facts(replace(self.scene, fit_on=features))

    def wrong(self, rows="Training"):
        return summary.scores(self.analysis)[rows][0]

    def count(self, rows="Training"):
        return int(np.sum(self.data.test == (rows == "Test")))

    def accuracy(self, rows="Training"):
        return text.percent(self.count(rows) - self.wrong(rows), self.count(rows))

    def rms(self, rows="Training"):
        return summary.curve_errors(self.analysis)[rows]

    def f(self, *place):
        return float(self.fitted.weights @ [*place, 1])

    def axis(self, direction):
        return AxisProjection.onto(direction, self.analysis)

    @property
    def separable(self):
        return all(self.analysis.hulls.apart.values())

    @property
    def proof(self):
        (found,) = self.analysis.hulls.evidence.values()
        return found

    @property
    def at_probe(self):
        return self.data.classes[self.fitted.predict(self.scene.pinned[None])[0]]

    @property
    def votes(self):
        return self.fitted.model.count_votes(self.scene.pinned[None]).votes[0]

    @cached_property
    def curve(self):
        """The settings on the error curve's axis, and the curve."""
        sweep = sweep_of(self.scene, self.count(), self.model)
        return sweep.values, error_curve(self.scene, sweep)

    @property
    def svd(self):
        study = replace(self.scene.state(MatrixStudy), rank=1, query="")
        return decomposed(study, self.data if study.source == "dataset" else None)[1]

    @cached_property
    def card(self):
        card_type = CARD_TYPES[slide_card(self.scene, self.analysis)]
        return card_type.card(card_context_of(self.analysis, 320))

    def on_card(self, pattern):
        """What the card beside the canvas says, in the pattern's one group."""
        return re.search(pattern, text.as_string(self.card.sheet))[1]

    @cached_property
    def curse(self):
        return curse(self.data, Reduction("pca", 2), self.scene.spec)

    @property
    def principal(self):
        """The covariance, the variances along the axes, and the axes."""
        return principal_axes(self.analysis, 0)
