from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialogButtonBox, QLineEdit

from algorithms.errors import Refusal
from algorithms.generators import GENERATORS
from gui.core.analysis.generating import generate, set_generator_setting
from gui.core.document.dataset import Dataset
from gui.core.document.feature_edits import renamable_features, rename_features
from gui.core.document.scene import Scene
from gui.dialogs.feature_names import FeatureNamesDialog

X = np.array([[1.5, 1, 0, 7], [2.5, 0, 1, 8]])
TABLE = Scene(Dataset(X, np.arange(2), np.zeros(2, bool), ("a", "c = red", "c = tan", "b")))


def test_a_typed_name_reaches_the_axis_as_plain_text_and_is_undone(user, qtbot):
    user.window.commands["rename features"].trigger()
    dialog = user.window.findChild(FeatureNamesDialog)
    qtbot.keyClicks(dialog.findChild(QLineEdit), "<b>$x$")
    qtbot.mouseClick(dialog.findChild(QDialogButtonBox).buttons()[0], Qt.MouseButton.LeftButton)
    assert user.session.scene.dataset.features == ("<b>$x$", "x₂")
    qtbot.waitUntil(lambda: user.canvas.picture.axis_names == ("<b>$x$", "x₂"))
    user.session.undo()
    assert user.session.scene.dataset.features == ("x₁", "x₂")


def test_a_category_is_renamed_whole_and_names_can_be_swapped():
    assert renamable_features(TABLE.dataset) == {0: "a", 1: "c", 3: "b"}
    data = rename_features(TABLE, {0: "b", 1: " hue ", 3: "a"}).dataset
    assert data.features == ("b", "hue = red", "hue = tan", "a")
    assert data.categories == (replace(TABLE.dataset.categories[0], name="hue"),)


@pytest.mark.parametrize(
    ("name", "cause"),
    [("b", "Two"), ("c", "Two"), (" ", "needs a name"), ("class", "column"), ("c = x", "level")],
)
def test_a_clash_is_refused(name, cause):
    with pytest.raises(Refusal, match=cause):
        rename_features(TABLE, {0: name})


def test_a_name_outlasts_the_generators_sliders():
    scene = rename_features(generate(Scene(), next(iter(GENERATORS))), {0: "age"})
    assert set_generator_setting(scene, "size", 50).dataset.features == ("age", "x₂")
