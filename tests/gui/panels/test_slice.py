"""Slices through models of many features, against scikit-learn's predictions."""

import numpy as np
import pytest
from PySide6.QtCore import Qt
from sklearn.decomposition import PCA
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from algorithms.regions.grid import Grid
from gui.core.analysis.reduction import project
from gui.core.analysis.slice import held_values
from gui.core.document import edits
from gui.core.document.feature_edits import set_fit_on
from gui.core.document.slice_position import slice_through
from gui.core.pictures.notice import notice
from tests.driver import dataset, scene_of

Y = np.arange(60) % 3
X = (np.random.default_rng(0).normal(size=(60, 4)) + Y[:, None]) * [1, 2, 30, 1] + 5
PEER = make_pipeline(StandardScaler(), KNeighborsClassifier(1)).fit(X, Y)


@pytest.fixture
def scene():
    scene = scene_of(dataset(X, Y, features=tuple("abcd")), k=1)
    return set_fit_on(edits.show_features(edits.set_standardise(scene, True), 3, 1), "all")


def assert_painted(user, predict):
    regions = user.session.analysis.region_image
    places = Grid.over(regions.extent, regions.image.shape).centres()[::23]
    assert regions.exact and np.array_equal(regions.image.ravel()[::23], predict(places))


def held_at(values):
    def predict(places):
        points = np.tile(values, (len(places), 1))
        points[:, [3, 1]] = places
        return PEER.predict(points)

    return predict


def test_the_others_stand_at_their_medians_a_clicked_point_or_a_slider(user, scene):
    user.load(scene)
    assert_painted(user, held_at(np.median(X, axis=0)))
    assert not user.session.analysis.wrong.any()
    user.click(X[row := X[:, 1].argmax(), [3, 1]])
    assert_painted(user, held_at(X[row]))
    assert user.session.analysis.slice.fades[row] == 0 and len(user.data) == 60
    user.session.change_view(user.panel.cards["slice"].pick(np.array([1, -1.5])).change)
    user.settle()
    assert_painted(user, held_at([X[row, 0], 0, round(X[:, 2].max()), 0]))
    assert f"c = {X[:, 2].max():.0f}, the others as in row {row + 1}" in notice(
        user.session.analysis
    )


def test_in_a_projection_it_is_the_components_plane(user, scene):
    user.load(project(scene, "pca"))
    pca, ours = PCA(2).fit(X), user.session.analysis.projection.components[:2]
    signs = np.sign((pca.components_ * ours).sum(axis=1))
    assert_painted(user, lambda places: PEER.predict(pca.inverse_transform(places * signs)))


def test_only_a_click_with_shift_adds_a_row_with_gaps(user, scene):
    user.load(set_fit_on(scene, "axes"))
    user.click(place := (X[:, 3].max(), X[:, 1].min()))
    assert len(user.data) == 60 and "Shift+click" in user.message
    user.press(place, modifier=Qt.KeyboardModifier.ShiftModifier)
    user.release(place)
    assert np.isnan(user.data.X[60, [0, 2]]).all()


def test_a_slice_stays_with_its_point_when_another_is_deleted(user, scene):
    user.load(slice_through(scene, 7))
    user.session.edit("delete", edits.delete_points, np.array([2]))
    assert np.array_equal(held_values(user.session.scene), X[7])
    user.keys("Ctrl+Z")
    assert np.array_equal(held_values(user.session.scene), X[7])
