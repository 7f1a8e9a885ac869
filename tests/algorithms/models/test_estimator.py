"""Our models among scikit-learn's tools."""

import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure
from sklearn.base import clone
from sklearn.inspection import DecisionBoundaryDisplay
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.utils.estimator_checks import check_estimator

import algorithms
from algorithms import KNN, PCA
from algorithms.classifiers import CLASSIFIERS
from algorithms.models.abilities import HasScores
from algorithms.projections import PROJECTIONS
from tests import ROOT
from tests.samples import overlapping

EVERY = CLASSIFIERS | PROJECTIONS
OUR_WORDS = "The ValueError is raised, but in our own words."
EXCEPTIONS = {
    "check_complex_data": OUR_WORDS,
    "check_estimators_empty_data_messages": OUR_WORDS,
    "check_fit2d_1feature": OUR_WORDS,
    "check_fit2d_1sample": OUR_WORDS,
    "check_fit2d_predict1d": OUR_WORDS,
    "check_n_features_in_after_fitting": OUR_WORDS,
    "check_requires_y_none": OUR_WORDS,
    "check_dtype_object": "Objects that are not numbers raise ValueError, not TypeError.",
    "check_estimators_unfitted": "NotFittedError would need an import of scikit-learn.",
    "check_do_not_raise_errors_in_init_or_set_params": "Parameters are checked when they are set.",
    "check_set_params": "A list of numbers is stored as a new tuple of floats.",
    "check_dont_overwrite_parameters": "Fitted attributes have no trailing underscore.",
    "check_classifiers_regression_target": "Any labels that can be sorted are classes.",
    "check_supervised_y_2d": "A column of labels is accepted without a warning.",
}


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("name", [name for name in EVERY if name != "line"])  # needs two features
def test_scikit_learns_estimator_checks(name):
    results = check_estimator(EVERY[name](), expected_failed_checks=EXCEPTIONS, on_skip=None)
    assert sum(result["status"] == "passed" for result in results) > 30


@pytest.mark.parametrize("name", CLASSIFIERS)
def test_cross_validation_and_the_boundary_display(name):
    X, y = overlapping(60)
    model = getattr(algorithms, CLASSIFIERS[name].__name__)()
    even = np.arange(60) % 2 == 0
    expected = np.mean(clone(model).fit(X[even], y[even]).predict(X[~even]) == y[~even])
    folds = [(np.flatnonzero(even), np.flatnonzero(~even))]
    assert cross_val_score(make_pipeline(model), X, y, cv=folds).tolist() == [expected]
    shown = DecisionBoundaryDisplay.from_estimator(
        model.fit(X, y), X, grid_resolution=9, ax=Figure().subplots()
    )
    threshold = 0 if hasattr(model, "decision_function") else 0.5
    predicted = model.predict(np.column_stack([shown.xx0.ravel(), shown.xx1.ravel()]))
    assert np.array_equal(shown.response.ravel() > threshold, predicted == 1)


def test_a_grid_search_scores_as_with_scikit_learns_own():
    X, y = overlapping(90)
    ours = GridSearchCV(make_pipeline(PCA(), KNN()), {"knn__k": np.array([1, 5, 9])}).fit(X, y)
    theirs = GridSearchCV(KNeighborsClassifier(), {"n_neighbors": [1, 5, 9]}).fit(X, y)
    assert np.allclose(ours.cv_results_["mean_test_score"], theirs.cv_results_["mean_test_score"])


def test_parameters_are_checked_and_cloned():
    assert clone(KNN(feature_weights=[1, 2])).feature_weights == (1, 2)
    for wrong in ({"k": 0}, {"n_neighbors": 3}):
        with pytest.raises(ValueError, match=next(iter(wrong))):
            KNN().set_params(**wrong)


def test_columns_are_matched_by_name_and_copied():
    X, y = overlapping(40)
    frame = pd.DataFrame(X.copy(), columns=["a", "b"])
    model, pca = KNN().fit(frame, y[:, None]), PCA().fit(frame)
    assert np.array_equal(model.predict(frame[["b", "a"]]), y)
    assert np.allclose(pca.transform(frame[["b", "a"]]), pca.transform(X))
    with pytest.raises(ValueError, match="“b”"):
        model.predict(frame.rename(columns={"b": "c"}))
    frame.iloc[:] = 0.0
    assert np.array_equal(model.predict(X), y)


def test_scikit_learns_methods_switch_on_no_shading():
    assert not issubclass(CLASSIFIERS["fisher"], HasScores)


def test_our_own_models_need_no_scikit_learn():
    code = (
        "import sys; from algorithms import KNN;"
        "KNN().set_params(k=1).fit([[0]], [0]).score([[0]], [0]);"
        "assert 'sklearn' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", code], cwd=ROOT, check=True)
