import numpy as np

from gui.core.pictures.picture import Lines, Markers
from gui.core.pictures.text import as_string
from tests.driver import dataset, scene_of, wait_until
from tests.samples import overlapping


def words(user):
    return as_string(user.window.timeline.words.sheet)


def weights(user):
    return user.session.analysis.fitted.weights.tolist()


def test_the_timeline_appears_with_the_perceptron_and_invites(user):
    user.keys("Alt+1")
    assert not user.window.timeline.isVisible()
    user.push(user.window.sidebar.classifiers["perceptron"])
    assert user.window.timeline.play.text() == "Watch it learn"
    assert words(user).startswith("Converged after 18 updates, in 9 passes.")
    assert "f(x) = 3\u202fx1 + 2\u202fx2 − 4" in user.explanation


def test_stepping_shows_the_point_the_old_line_and_the_sum(user):
    user.keys("Alt+1", "Ctrl+2", "Home")
    assert "No line yet" in user.canvas.picture.notice[0].text
    user.keys(".", ".", ".", ".")
    assert weights(user) == [1, 0, -2] and "Update 4 of 18" in words(user)
    assert "Point 2 is False" in user.explanation
    assert (
        "[['1'], ['1'], ['−1']] − 1 ·[['0'], ['1'], ['1']] = [['1'], ['0'], ['−2']]"
        in user.explanation
    )
    marks = user.canvas.picture.marks
    halo = next(m for m in marks if isinstance(m, Markers) and m.symbols[0].colour == "accent")
    old = next(m for m in marks if isinstance(m, Lines) and m.dashed)
    assert halo.points.tolist() == [[0, 1]]
    assert np.allclose(old.points[:2].sum(axis=1), 1)
    user.push(user.window.timeline.steps["back"])
    assert weights(user) == [1, 1, -1]
    user.keys("/")
    assert user.session.scene.step == 5
    user.keys("End")
    assert weights(user) == [3, 2, -4] and user.session.history.undo_text == "choose classifier"


def test_playing_twice_gives_the_same_run_and_ends_on_the_result(user):
    user.load(scene_of(dataset(*overlapping(12)), "perceptron", passes=4, order="shuffled"))
    user.keys(">", ">", ">", ">")
    runs = []
    user.session.analysed.connect(
        lambda: runs[-1].update({user.session.analysis.scene.step: weights(user)})
    )
    for _ in range(2):
        runs.append({})
        user.push(user.window.timeline.play)
        wait_until(lambda: not user.window.playback.playing)
        user.settle()
    common = runs[0].keys() & runs[1].keys()
    assert {0, None} <= common and all(runs[0][step] == runs[1][step] for step in common)
    assert user.session.scene.step is None


def test_a_run_stopped_by_its_limit_offers_to_go_on(user):
    data = dataset([[0, 0], [0, 1], [1, 0], [1, 1]], [0, 0, 0, 1])
    user.load(scene_of(data, "perceptron", passes=2))
    assert "Separable, not there yet" in words(user) and "Best weights seen" in words(user)
    user.push(user.window.timeline.go_on)
    assert "Converged" in words(user) and not user.window.timeline.go_on.isVisible()


def test_why_it_cannot_converge(user):
    user.keys("Alt+2", "Ctrl+2")
    assert "Cannot converge: the hulls meet" in words(user)
    X = [[1, 0], [20, 0], [4, 1], [-10, 15], [0, 4], [0, -15]]
    user.load(scene_of(dataset(X, [0, 0, 1, 1, 2, 2]), "perceptron"))
    assert "Cannot converge: each pair is separable" in words(user)


def test_an_edit_retrains_and_keeps_the_place_only_while_stepping(user):
    user.keys("Alt+3", "Ctrl+2")
    before = weights(user)
    user.click((3, 0.2))
    assert user.session.scene.step is None and weights(user) != before
    user.keys("Home", ".", ".")
    user.click((0, 3))
    assert user.session.analysis.position == 2


def test_a_long_run_streams_and_can_be_stopped(user):
    user.load(scene_of(dataset(*overlapping(2000)), "perceptron", passes=1))
    user.window.sidebar.controls["perceptron"]["passes"].box.setValue(1_000_000)
    wait_until(lambda: "Training…" in words(user))
    assert user.window.timeline.go_on.text() == "Stop"
    user.push(user.window.timeline.go_on)
    assert user.session.up_to_date and 1 <= user.session.analysis.run.limit < 1_000_000
