import numpy as np
import pytest

from algorithms import KNN
from algorithms.regions.grid import Grid
from gui.core.analysis import region_finder as module
from gui.core.analysis.analyser import Analyser
from gui.core.document import edits
from gui.core.document.feature_edits import set_fit_on
from gui.core.document.view import Frame
from gui.core.pictures.layers import LAYERS
from gui.core.pictures.layers.shading import VOTE_SHADING
from tests.algorithms.regions.exact import assert_votes_exact
from tests.driver import dataset, scene_of


@pytest.mark.parametrize("seed", range(12))
def test_knn_on_a_slice_redoes_only_what_a_drag_changes(seed, monkeypatch):
    afresh, find = [], module.regions_on
    monkeypatch.setattr(module, "regions_on", lambda *it: afresh.append(it) or find(*it))
    random, features, k = np.random.default_rng(seed), [4, 30][seed % 2], 1 + seed // 2
    scale, offset = [(1, 0), (1e-3, 1e5), (1e30, 0), (1e-30, 0)][seed // 3]
    X = random.normal(size=(300, features)).round([0, 1, 9][seed % 3])
    X[:, 2:] /= 4
    X[:30, 2] += 1e4  # far off, where single precision measures badly
    y, names = random.integers(3, size=len(X)), tuple(f"x{n}" for n in range(features))
    frame = Frame(tuple(np.array([-3.05, 3.05, -2.05, 2.05]) * scale + offset), 61, 41)
    grid, analyser = Grid.over(frame.extent, frame.shape), Analyser(LAYERS)
    for row in 0, 40, 41, 1:
        X[row, :2] = random.integers(-2, 3, 2)
        data = dataset(X * scale + offset, y, features=names)
        scene = set_fit_on(scene_of(data, k=k), "all")
        found = list(analyser.analyse(VOTE_SHADING.switched(scene, seed % 4 == 0), frame))[-1]
        model, shown = KNN(k).fit(data.X, y), found.region_image
        assert_votes_exact((shown.image, shown.shades), model, grid, found.slice.plane)
        assert np.array_equal(found.predicted, model.predict(data.X))
    assert len(afresh) == 1


@pytest.mark.parametrize(
    ("edit", "is_kept"),
    [
        (lambda scene: edits.move_points(scene, np.array([3]), np.array([[9.0, -9.0]])), True),
        (lambda scene: edits.set_value(scene, 3, 2, 99.0), False),
        (lambda scene: edits.set_value(scene, 3, 0, np.nan), False),
        (lambda scene: edits.mark_as_test(scene, np.arange(15), True), False),
        (lambda scene: edits.show_features(scene, 2, 0), False),
    ],
)
def test_the_plane_and_the_fading_outlast_only_a_move_within_the_plane(edit, is_kept):
    X = np.random.default_rng(0).normal(size=(40, 4))
    data = dataset(X, np.arange(40) % 2, features=tuple("abcd"))
    scene, frame = set_fit_on(scene_of(data, "fisher"), "all"), Frame((-3, 3, -2, 2), 30, 20)
    analyser = Analyser(LAYERS)
    before, after, fresh = (
        list(it.analyse(shown, frame))[-1].slice
        for it, shown in [
            (analyser, scene),
            (analyser, edit(scene)),
            (Analyser(LAYERS), edit(scene)),
        ]
    )
    assert after.plane.equals(fresh.plane) and np.array_equal(after.fades, fresh.fades)
    assert (after.fades is before.fades) == is_kept
