import tracemalloc

import numpy as np
import pytest

from gui.core.analysis.analyser import Analyser
from gui.core.document import class_edits, edits
from gui.core.document.document import Document
from gui.core.document.history import History, UndoScope
from gui.core.document.view import View, extent_around, is_drawable
from gui.core.pictures.layers import LAYERS
from tests.driver import dataset, scene_of
from tests.samples import KINDS, overlapping


def random_edit(scene, random):
    n, classes = len(scene.dataset), len(scene.dataset.classes)
    rows = random.choice(n, min(n, random.integers(1, 4)), replace=False)
    places = random.integers(-6, 7, (len(rows), 2)) / 2 + random.normal(size=2) * random.integers(2)
    return [
        lambda: edits.add_points(scene, places, random.integers(classes)),
        lambda: edits.move_points(scene, rows, places),
        lambda: edits.move_points(scene, rows, scene.points[rows] + 0.05),
        lambda: edits.delete_points(scene, rows),
        lambda: edits.relabel(scene, rows, random.integers(classes)),
    ][random.integers(5)]()


@pytest.mark.parametrize("kind", KINDS)
def test_undo_and_redo_retrace_every_state(kind):
    random, history = np.random.default_rng(0), History()
    states = [Document((scene_of(dataset(*KINDS[kind](40, 3))),))]
    special = {20: edits.add_class, 30: lambda s: class_edits.remove_class(s, 1), 59: edits.clear}
    for step in range(60):
        scene = special.get(step, lambda s: random_edit(s, random))(states[-1].scenes[0])
        states.append(Document((scene,)))
        history.record("edit", states[-2], states[-1], UndoScope.CONTENT)
    document = states[-1]
    for expected in states[-2::-1]:
        assert (document := history.undo(document)) == expected
    assert history.state == 0
    for expected in states[1:]:
        assert (document := history.redo(document)) == expected


def test_history_grows_with_the_edits_not_with_the_data():
    random, history = np.random.default_rng(0), History()
    document = Document((scene_of(dataset(*overlapping(20_000))),))
    tracemalloc.start()
    for _ in range(100):
        before, document = document, Document((random_edit(document.scenes[0], random),))
        history.record("edit", before, document, UndoScope.CONTENT)
    held = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert held < 6 * document.scenes[0].dataset.X.nbytes


@pytest.mark.parametrize("seed", range(24))
def test_a_picture_reached_by_edits_and_zooms_equals_one_from_scratch(seed):
    random = np.random.default_rng(seed)
    data = dataset(
        *list(KINDS.values())[seed % 4]([30, 200, 1500][seed % 3], 2 + seed % 5 // 3, seed)
    )
    settings = {
        "k": int(random.choice([1, 2, 5, 15])),
        "metric": ["euclidean", "manhattan"][seed % 5 == 0],
        "feature_weights": [(), (1, 3)][seed % 7 == 0],
    }
    scene, analyser = scene_of(data, **settings), Analyser(LAYERS)
    scene = edits.set_standardise(edits.set_equal_scales(scene, seed % 2 == 0), seed % 6 == 0)
    past = [scene]
    for _ in range(10):
        if (dice := random.random()) < 0.1:
            scene = edits.look_at(scene, scene.view.frame(201, 133).zoomed(1.3, np.array([50, 60])))
        else:
            scene = past[random.integers(len(past))] if dice < 0.25 else random_edit(scene, random)
        past.append(scene)
        frame = scene.view.frame(201, 133)
        *_, reached = analyser.analyse(scene, frame)
        *_, fresh = Analyser(LAYERS).analyse(scene, frame)
        assert np.array_equal(reached.region_image.image, fresh.region_image.image)
        assert np.array_equal(reached.predicted, fresh.predicted)
        assert reached.hulls.apart == fresh.hulls.apart


def test_a_slow_picture_is_preceded_by_a_quick_one():
    scene = scene_of(dataset(*overlapping(6000)))
    first, *_, last = Analyser(LAYERS).analyse(scene, scene.view.frame(300, 200))
    assert (first.complete, first.region_image.exact, last.complete) == (False, False, True)
    assert last.region_image.image.shape == (200, 300)


@pytest.mark.parametrize(
    "points",
    [
        [[0.01, 0.02], [0.25, 0.2]],
        [[1e6, 1e6], [1e6 + 1, 1e6 + 3]],
        [[3, 3]],
        [[0, 1], [0, 2]],
        [[1e100, 0]],
    ],
)
def test_the_view_fits_any_points(points):
    points = np.array(points, float)
    extent = extent_around(points)
    pixels = View(extent=extent).frame(600, 400).to_pixels(points)
    assert is_drawable(extent)
    assert np.all((pixels >= 0) & (pixels <= [600, 400]))
    assert len(points) == 1 or np.ptp(pixels, axis=0).max() > 300
