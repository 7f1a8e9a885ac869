import inspect
import warnings

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC, SVR

from algorithms import scikit_learn
from algorithms.errors import NoModel, Refusal
from algorithms.models.any_estimator import from_instance

RNG = np.random.default_rng(0)
Y = np.arange(75) % 3
X = RNG.uniform(0, 4, (75, 2)) + np.array([[0, 0], [2, 0], [1, 2]])[Y]
Q = np.minimum(X + RNG.uniform(0, 0.3, X.shape), X.max(axis=0))


def model(id, **settings):
    return scikit_learn.model_type(f"sklearn.{id}").factory.configured(settings)


def reference(id, y=Y, **arguments):
    kind = scikit_learn.classifiers()[f"sklearn.{id}"]
    seed = {"random_state": 0} if "random_state" in inspect.signature(kind).parameters else {}
    with warnings.catch_warnings(action="ignore"):
        return kind(**seed, **arguments).fit(X, y)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize("id", [id.removeprefix("sklearn.") for id in scikit_learn.classifiers()])
def test_every_classifier_gives_the_answers_of_scikit_learn(id, classes):
    y = Y % classes
    ours, theirs = model(id).fit(X, np.array(list("abc"))[y]), reference(id, y)
    assert ours.predict(Q).tolist() == ["abc"[number] for number in theirs.predict(Q)]
    if hasattr(theirs, "predict_proba"):
        assert np.allclose(ours.scores(Q), theirs.predict_proba(Q))
    else:
        scores = ours.scores(Q)
        assert np.allclose(scores if classes == 3 else scores[:, 1], theirs.decision_function(Q))


@pytest.mark.parametrize(
    ("id", "settings", "arguments"),
    [
        ("svm.SVC", {"C": 30, "gamma": 5}, {"C": 30, "gamma": 5}),
        ("tree.DecisionTreeClassifier", {"max_depth": 2}, {"max_depth": 2}),
        ("tree.DecisionTreeClassifier", {"max_features": "1"}, {"max_features": 1}),
        ("tree.DecisionTreeClassifier", {"max_features": "1.0"}, {"max_features": 1.0}),
        ("linear_model.SGDClassifier", {"penalty": "None"}, {"penalty": None}),
        (
            "neural_network.MLPClassifier",
            {"hidden_layer_sizes": "4,3"},
            {"hidden_layer_sizes": (4, 3)},
        ),
    ],
)
def test_settings_reach_the_estimator(id, settings, arguments):
    ours, theirs = model(id, **settings).fit(X, Y), reference(id, **arguments)
    assert ours.predict(Q).tolist() == theirs.predict(Q).tolist()


def test_errors_and_warnings_become_sentences(recwarn):
    with pytest.raises(NoModel, match="NuSVC cannot be fitted: specified nu is infeasible"):
        model("svm.NuSVC", nu=0.99).fit(X, Y == 0)
    with pytest.raises(NoModel, match="cannot predict: No neighbors found"):
        model("neighbors.RadiusNeighborsClassifier").fit(X, Y).predict([[99, 99]])
    with pytest.raises(Refusal, match="gamma must be auto or scale or a number"):
        model("svm.SVC", gamma="wide")
    assert model("linear_model.LogisticRegression", max_iter=1).fit(X, Y).stopped
    assert not model("svm.SVC").fit(X, Y).stopped
    assert not model("ensemble.HistGradientBoostingClassifier", max_iter=2).fit(X, Y).stopped
    lonely = model("neighbors.RadiusNeighborsClassifier", outlier_label=7).fit(X, Y)
    with pytest.raises(NoModel, match="did not predict one of the classes"):
        lonely.predict([[99, 99]])
    assert np.isfinite(lonely.scores(np.array([[99.0, 99]]))).all()
    assert "warns: Outlier label 7" in lonely.remark()
    assert not recwarn.list


@pytest.mark.parametrize(
    ("id", "words"),
    [
        ("sklearn.svm.nusvc", "nearest name is sklearn.svm.NuSVC"),
        ("sklearn.datasets.fetch_openml", "has no classifier"),
        ("sklearn.ensemble.VotingClassifier", "round another estimator"),
    ],
)
def test_other_names_are_refused(id, words):
    with pytest.raises(Refusal, match=words):
        scikit_learn.model_type(id)


def test_an_instance_keeps_its_settings_and_is_left_alone():
    pipeline = make_pipeline(StandardScaler(), SVC(C=7, decision_function_shape="ovo"))
    ours = from_instance(pipeline)(svc__gamma=3).fit(X, Y)
    assert ours.main_parameter() == "svc__C" and not hasattr(pipeline[-1], "support_")
    assert pipeline[-1].gamma == "scale"
    theirs = make_pipeline(StandardScaler(), SVC(C=7, gamma=3)).fit(X, Y)
    assert np.allclose(ours.scores(Q), theirs.decision_function(Q))
    weighted = LogisticRegression(class_weight={0: 9, 1: 1, 2: 1})
    assert (from_instance(weighted)().fit(X, Y).predict(Q) == weighted.fit(X, Y).predict(Q)).all()
    with pytest.raises(Refusal, match="regressor"):
        from_instance(SVR())
