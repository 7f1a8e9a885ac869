"""A table's first picture: its axes, its held-out scores, and the table of models."""

import json
import re
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from sklearn.datasets import load_digits, load_wine
from sklearn.decomposition import PCA
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.feature_selection import f_classif
from sklearn.metrics import confusion_matrix
from sklearn.model_selection import LeaveOneOut, cross_val_predict
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from algorithms.evaluation.splits import folds
from gui.cli.arguments import run
from gui.core.analysis.best_features import best_axes, ranked_features, with_table
from gui.core.analysis.error_curves import validation_error
from gui.core.analysis.held_out import cross_validate
from gui.core.analysis.reduction import Inputs, project
from gui.core.document import edits
from gui.core.document.feature_edits import fill_gaps
from gui.core.document.scene import Scene
from gui.core.io.datasets import write_dataset
from gui.core.pictures.cards import CARD_TYPES
from gui.core.pictures.layers.points import HIGHLIGHT
from gui.core.pictures.picture import Label
from gui.core.pictures.summary import title
from gui.core.pictures.text import as_string
from tests.driver import LEFT, dataset, press

X, y = load_wine(return_X_y=True)
NAMES = load_wine().feature_names
NEAREST = KNeighborsClassifier(1)


def table(X, y, **rest):
    names = tuple(f"f{n}" for n in range(np.shape(X)[1]))
    return dataset(X, y, **{"features": names, "source": "table.csv"} | rest)


def validated(model, X, y, count=5):
    splits = [(np.flatnonzero(~part), np.flatnonzero(part)) for part in folds(y, count)]
    return cross_val_predict(model, X, y, cv=splits)


def wrong(model, X, y, count=5):
    return int(np.sum(validated(model, X, y, count) != y))


def choosing_in_each_fold(model, X, y):
    """Return the predictions of a model that is given each fold's best pair."""
    predicted = np.empty_like(y)
    for part in folds(y, 5):
        seen = X[:, best_axes(table(X[~part], y[~part]))]
        predicted[part] = model.fit(seen[~part], y[~part]).predict(seen[part])
    return predicted


def labels(card):
    return [as_string([mark.text]) for mark in card.picture.marks if isinstance(mark, Label)]


def noise_with_two_good_features(rows=300):
    random, y = np.random.default_rng(0), np.arange(rows) % 2
    X = random.normal(size=(rows, 8))
    X[:, [3, 6]] += 2 * y[:, None]
    return X * 10.0 ** np.arange(8), y


@pytest.fixture
def wine(tmp_path):
    write_dataset(table(X, y, features=tuple(NAMES)), path := tmp_path / "wine.csv")
    return path


def test_features_rank_as_their_f_statistics():
    assert ranked_features(table(X, y)) == np.argsort(-f_classif(X, y)[0]).tolist()


def test_the_best_axes_ignore_units_copies_constants_and_gaps():
    X, y = noise_with_two_good_features()
    X[:, 0], X[:, 1] = 7, np.nan
    X[:4, 1] = y[:4]  # perfect, on four rows
    assert best_axes(table(X, y)) == (3, 6)
    assert best_axes(table(np.column_stack([X, X[:, 3]]), y)) in ((3, 6), (6, 8))
    assert best_axes(table(*noise_with_two_good_features(30_000))) == (3, 6)


def test_the_best_axes_find_a_pair_that_works_only_together():
    X = np.random.default_rng(0).normal(size=(300, 6))
    assert best_axes(table(X, X[:, 2] * X[:, 5] > 0)) == (2, 5)


def test_test_rows_have_no_say_in_the_axes():
    X, y = noise_with_two_good_features(2000)
    test = np.arange(len(y)) >= 100
    X[test, 0] += 50 * y[test]
    assert 0 in best_axes(table(X, y))
    assert best_axes(table(X, y, test=test)) == (3, 6)


@pytest.mark.parametrize(
    ("names", "corner", "equal"),
    [
        (("age", "pressure"), (50, 120), False),
        (("length (cm)", "width (cm)"), (50, 120), True),
        (("length (cm)", "mass (g)"), (50, 120), False),
        (("x", "y"), (50, 120), True),
        (("exam 1", "exam 2"), (95, 100), True),
    ],
)
def test_scales_are_equal_for_like_units(names, corner, equal):
    data = table([(0, 0), corner], [0, 1], features=names)
    assert edits.use_dataset(Scene(), data).view.equal_scales == equal


def test_a_table_opens_on_its_best_features_with_a_held_out_score(user, wine):
    user.window.documents.open(wine)
    user.settle()
    scene = user.session.scene
    assert scene.axis_names == ("flavanoids", "color_intensity")
    assert not scene.view.equal_scales and scene.pane.layers == {"hulls": False}
    errors = np.sum(choosing_in_each_fold(NEAREST, X, y) != y)
    assert f"{errors} of 178 wrong" in user.scores and errors > 0
    assert "Majority class (Class 2): 39.9%" in user.scores
    assert f"5-fold {100 - errors / 1.78:.1f}%" in title(user.session.analysis, brief=True)

    user.window.documents.confirm_discard = lambda: True
    user.window.documents.load_example("XOR")
    user.settle()
    assert "fold" not in user.scores and "✗ Not linearly separable" in user.scores
    assert not user.session.scene.pane.layers


def test_one_click_standardises_where_one_feature_decides(user):
    user.load(replace(with_table(Scene(), table(X, y, features=tuple(NAMES))), fit_on="all"))
    assert "“proline” has 99.8% of the variance" in user.scores
    assert f"{wrong(NEAREST, X, y)} of 178 wrong" in user.scores
    user.push(user.window.results.standardise)
    assert "proline" not in user.scores and user.window.results.standardise.isHidden()
    assert f"{wrong(make_pipeline(StandardScaler(), NEAREST), X, y)} of 178 wrong" in user.scores


def test_test_rows_take_the_place_of_folds(user):
    test = (y == 0) & (np.arange(len(y)) < 10) | (np.arange(len(y)) >= 168)
    user.load(with_table(Scene(), table(X, y, test=test)))
    assert "Test" in user.scores and "fold" not in user.scores
    assert "Majority class (Class 2): 0%" in user.scores


def test_too_few_rows_are_said_to_be_so(user):
    user.load(Scene(table([[0, 0], [1, 1], [2, 0]], [0, 0, 1])))
    assert "Too few rows to cross-validate" in user.scores


def test_the_confusion_matrix_of_digits_is_held_out_with_pca_inside_the_folds(user):
    user.window.documents.load_example("Digits")
    user.session.change_view(edits.open_panel, "errors")
    user.session.change_view(edits.set_overlays, highlight=(5, 8))
    user.settle()
    X, y = load_digits(return_X_y=True)
    expected = confusion_matrix(y, validated(make_pipeline(PCA(2), NEAREST), X, y))
    counts = [int(text) for text in labels(user.panel.cards["confusion"]) if text.isdigit()]
    assert np.reshape(counts, (10, 11))[:, 1:].tolist() == expected.tolist()  # after the names
    (rings,) = HIGHLIGHT.marks(user.session.context)
    assert len(rings.points) == expected[5, 8] > 0


def test_the_table_of_models_fills_in_and_a_click_picks_one(user):
    user.load(with_table(Scene(), table(X, y)))
    context = user.session.card_context(user.session.analysis)
    waiting = [labels(card).count("…") for card in CARD_TYPES["models"].cards(context)]
    assert len(waiting) > 9 and waiting == list(range(len(waiting)))[::-1]

    user.push(user.window.results.all_models)
    card = user.panel.cards["models"]
    (_, names), (_, accuracies) = card.table()
    for name, model in (("Fisher", LinearDiscriminantAnalysis()), ("Naive Bayes", GaussianNB())):
        errors = np.sum(choosing_in_each_fold(model, X, y) != y)
        assert accuracies[names.index(name)] == pytest.approx(100 - errors / 1.78)
    place = card.picture.frame.to_pixels(np.array([0.3, -names.index("Naive Bayes") - 0.5]))
    QTest.mouseClick(user.panel.views["models"].figure, LEFT, pos=QPoint(*map(round, place)))
    user.settle()
    assert user.session.scene.pane.classifier == "naive-bayes"
    assert f"{errors} of 178 wrong" in user.scores


@pytest.mark.parametrize(
    ("options", "stages"),
    [
        ("", []),
        ("--set standardise=true", [StandardScaler()]),
        ("--project pca --components 3", [PCA(3)]),
        ("--project pca --set standardise=true", [StandardScaler(), PCA(2), StandardScaler()]),
    ],
)
def test_evaluate_cross_validates_as_scikit_learn_does(wine, capsys, options, stages):
    assert run(["evaluate", str(wine), "--folds", "10", "--json", *options.split()]) == 0
    found = json.loads(capsys.readouterr().out)
    expected = validated(make_pipeline(*stages, NEAREST), X, y, 10)
    assert found["cv_errors"] == np.sum(expected != y)
    assert found["cv_confusion"] == confusion_matrix(y, expected).tolist()


def test_a_fold_for_each_row_leaves_one_out(wine, capsys):
    assert run(["evaluate", str(wine), "--folds", "178"]) == 0
    errors = np.sum(cross_val_predict(NEAREST, X, y, cv=LeaveOneOut()) != y)
    assert f"178-fold cross-validation: {errors} of 178 wrong" in capsys.readouterr().out


@pytest.mark.parametrize("count", ["0", "1", "179"])
def test_a_number_of_folds_that_cannot_be_is_refused(wine, capsys, count):
    assert run(["evaluate", str(wine), "--folds", count]) != 0
    assert "from 2 to 178" in capsys.readouterr().err


def test_the_best_pair_of_many_features_of_noise_scores_as_chance(user):
    noise = table(np.random.default_rng(0).normal(size=(60, 3000)), np.arange(60) % 2)
    user.load(with_table(Scene(), noise))
    user.keys("Ctrl+3")
    training, validated = map(float, re.findall(r"([\d.]+)%", user.scores)[:2])
    assert training > 75 and validated < 62 and "Each fold chooses" in user.scores


def noise(rows=60, features=8):
    return np.random.default_rng(1).normal(size=(rows, features)), np.arange(rows) % 2


def predictions(scene):
    return cross_validate(Inputs.of(scene), scene.spec).predicted


def test_each_fold_chooses_the_pair_if_and_only_if_the_app_chose_it():
    X, y = noise()
    scene = with_table(Scene(), table(X, y))
    (across, up), honest = scene.view.axes, choosing_in_each_fold(NEAREST, X, y)
    fixed = validated(NEAREST, X[:, [across, up]], y)
    assert (honest != fixed).any()
    for same in (
        scene,
        edits.show_features(scene, up, across),
        project(project(scene, "pca"), None),
    ):
        assert np.array_equal(predictions(same), honest)
    assert validation_error(Inputs.of(scene), scene.spec) == pytest.approx(np.mean(honest != y))
    edited = edits.delete_points(scene, np.arange(20))
    assert np.array_equal(predictions(edited), choosing_in_each_fold(NEAREST, X[20:], y[20:]))
    other = min({*range(8)} - {across, up})
    own = edits.show_features(edits.show_features(scene, across, other), across, up)
    assert np.array_equal(predictions(own), fixed)


@pytest.mark.parametrize("is_filled", [False, True])
def test_the_best_pair_of_noise_with_gaps_scores_as_chance(is_filled):
    X, y = noise(60, 3000)
    X[np.random.default_rng(0).random(X.shape) < 0.05] = np.nan
    scene = edits.choose_classifier(with_table(Scene(), table(X, y)), "naive-bayes")
    inputs = Inputs.of(fill_gaps(scene) if is_filled else scene)
    found, leaky = (
        cross_validate(it, scene.spec) for it in (inputs, replace(inputs, is_best_pair=False))
    )
    assert set(found.predicted) == {0, 1} and found.score[1] == leaky.score[1]
    assert np.divide(*found.score) < 0.62 and np.divide(*leaky.score) > 0.7


@pytest.mark.parametrize("way", ["dialog", "card", "selection"])
def test_new_test_rows_have_no_say_in_the_axes(user, way):
    X, y = noise(60, 200)
    user.load(before := edits.open_panel(with_table(Scene(), table(X, y)), "errors"))
    if way == "dialog":
        user.answer(press("Split"))
        user.keys("Ctrl+P")
    elif way == "card":
        user.push(
            next(it for v in user.panel.views.values() if (it := v.offers.get("Hold out 30%")))
        )
    else:
        user.session.tool.select(np.arange(20))
        user.keys("Ctrl+Shift+T")
    kept = ~user.data.test
    assert user.session.scene.view.axes == best_axes(table(X[kept], y[kept])) != before.view.axes
    assert "The axes changed" in user.message
    user.keys("Ctrl+Z")
    assert user.session.scene == before


def test_the_table_of_models_counts_a_category_as_one_feature(user):
    town, names = np.eye(3)[np.arange(40) % 3], ("a", "b", "town = x", "town = y", "town = z")
    data = dataset(np.hstack([noise(40, 2)[0], town]), np.arange(40) % 2, features=names)
    scene = edits.split(replace(Scene(data), fit_on="all"), 0.3, 0)
    user.load(edits.open_panel(scene, "models"))
    assert "all 3 features" in user.scores and "accuracy on 3 features" in user.explanation
