from dataclasses import replace

import numpy as np
import pytest

from gui.core.document import edits
from gui.core.document.document import Document
from gui.core.document.matrix import MatrixStudy
from gui.core.document.scene import Overlays, Scene, SidePanel
from gui.core.io.blab import load_document, save_document
from gui.core.io.disk import FileError
from gui.core.pictures.cards import CARD_TYPES
from gui.core.pictures.cards.features import ThreeFeatures
from gui.core.pictures.layers.principal import PrincipalSteps
from gui.panels.results import PANELS
from tests.driver import dataset, scene_of

FEATURES, LABELS = ("p", "q", "r"), np.arange(24) % 2
SPREAD = np.random.default_rng(0).uniform(-1, 1, (24, 3))


@pytest.mark.parametrize(
    "change",
    [
        {"components": 10**15},
        {"step": 10**15},
        {"overlays": Overlays(resample=10**15)},
        {"overlays": Overlays(highlight=(0, 10**15))},
        {"overlays": Overlays(direction=1e308)},
        {"cards": frozenset({ThreeFeatures(third=-1)})},
        {"cards": frozenset({ThreeFeatures((1e308, 0.0))})},
        {"cards": frozenset({PrincipalSteps(reference=-1e308)})},
        {"cards": frozenset({MatrixStudy(rank=10**15)})},
    ],
)
def test_a_number_out_of_range_is_refused_on_opening(tmp_path, change):
    save_document(Document((Scene(**change),)), tmp_path / "a.blab")
    with pytest.raises(FileError, match=r"out of range|too large"):
        load_document(tmp_path / "a.blab")


@pytest.mark.parametrize(
    "X", [np.tile([1e100, -1e100, 5e-324], (24, 1)), SPREAD * [1, 1, 1e100], SPREAD * 0]
)
def test_every_card_copes_with_extreme_values(user, X):
    folded = frozenset(name for name, card_type in CARD_TYPES.items() if not card_type.open)
    scene = scene_of(dataset(X, LABELS, features=FEATURES))
    user.load(
        replace(
            scene,
            panel=SidePanel(toggled=folded),
            cards=frozenset({MatrixStudy("dataset", query="1 1 1")}),
        )
    )
    for panel in PANELS:
        user.session.change_view(edits.open_panel, panel)
        user.settle()
        user.window.grab()
        assert user.message == ""


@pytest.mark.parametrize(("fit_on", "training", "test"), [("axes", 16, 3), ("all", 14, 3)])
def test_counts_agree_where_rows_are_left_out(user, fit_on, training, test):
    X = SPREAD.copy()
    X[[0, 1, 2, 3, 23], 0] = X[[4, 5], 2] = np.nan
    data = dataset(X, LABELS, features=FEATURES, test=np.arange(24) >= 20)
    user.load(replace(scene_of(data), panel=SidePanel("errors"), fit_on=fit_on))
    used = training + test
    assert f"{training} training and {test} test points" in user.explanation
    assert f"Left out {24 - used} rows" in user.explanation and f"of {training}" in user.scores
    assert f"{used} points in use, {24 - used} left out" in user.window.status.facts.text()
