"""A user's file, run in real child processes."""

import numpy as np
import pytest
from sklearn.neighbors import KNeighborsClassifier, NearestCentroid

from algorithms.errors import Refusal
from algorithms.user_code.loading import load
from algorithms.user_code.script import UserCodeError
from tests import ROOT

Y = np.arange(40) % 2
X = np.random.default_rng(0).normal(size=(40, 2)) + 2 * Y[:, None]
Q = np.random.default_rng(1).normal(size=(300, 2)) + 1
FUNCTION = "import os, numpy as np\ndef mine(X_train, y_train, X_test):\n    {}\n"


@pytest.fixture
def loaded(tmp_path):
    def loaded(code, name=""):
        (tmp_path / "mine.py").write_text(code)
        return load(f"{tmp_path / 'mine.py'}{name}")

    return loaded


def template(name):
    return load(str(ROOT / "resources/templates" / name))


def test_the_templates_are_the_textbooks_models():
    ours = template("kNN.py")(k=5).fit(X, Y).predict(Q)
    assert (ours == KNeighborsClassifier(5).fit(X, Y).predict(Q)).all()
    ours = template("Nearest mean.py")().fit(X, Y).predict(Q)
    assert (ours == NearestCentroid().fit(X, Y).predict(Q)).all()


def test_each_yield_is_a_step():
    corners, both = [[0, 0], [0, 1], [1, 0], [1, 1]], ["no", "no", "no", "yes"]
    model = template("Perceptron.py")().fit(corners, both)
    assert list(model.predict(corners)) == both
    assert list(model.at_step(0).predict(corners)) == ["no"] * 4


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("return 1 / 0", "mine.py, line 3: ZeroDivisionError: division by zero"),
        ("return (", "mine.py, line 3: SyntaxError"),
        ("pass", "returned None"),
        ("return np.zeros((len(X_test), 2))", r"the shape \(4, 2\).*the shape \(4,\)"),
        ("return [-1] * len(X_test)", "returned -1, which is no label"),
        ("return ['a'] * len(X_test)", "returned 'a', which is no label"),
        ("exit()", r"line 3: It called exit\(\)"),
        ("input()", "line 3: EOFError"),
        ("os._exit(3)", "crashed"),
        ("while True: pass", "line 3: It was still running after 1 s"),
        ("sum(range(10**13))", "still running after 1 s"),
    ],
)
def test_a_bug_gets_a_sentence_and_the_next_call_works(loaded, body, message):
    with pytest.raises(UserCodeError, match=message):
        loaded(FUNCTION.format(body))(time_limit=1).fit(X, Y).predict(Q)
    assert loaded(FUNCTION.format("return [1] * len(X_test)"))().fit(X, Y).predict(Q).all()


def test_runaway_memory_is_ended(loaded, monkeypatch):
    monkeypatch.setattr("algorithms.user_code.classifier._MOST_BYTES", 300_000_000)
    hungry = loaded(FUNCTION.format("[np.ones(10**6) for _ in range(100)], sum(range(10**13))"))
    with pytest.raises(UserCodeError, match=r"over 0\.3 GB of memory"):
        hungry(time_limit=100).fit(X, Y).predict(Q)


def test_code_that_changes_its_arguments_changes_no_answer(loaded):
    body = "X_train += 1; X_test += 1; return [int(X_train.mean() > 2.5)] * len(X_test)"
    before = X.copy()
    assert not loaded(FUNCTION.format(body))().fit(X, Y).predict(Q).any()
    assert np.array_equal(X, before)


def test_plain_defaults_become_parameters(loaded):
    kind = loaded("def f(X, y, X_test, seed=0, k=3, rate=.5, soft=True, how='a', more=[]): ...")
    defaults = {name: it.default for name, it in kind.parameters().items()}
    assert defaults == {"seed": 0, "k": 3, "rate": 0.5, "soft": True, "how": "a", "time_limit": 10}
    assert [name for name, it in kind.parameters().items() if it.main] == ["k"]


def test_one_of_several_must_be_named(loaded):
    code = "def a(X, y, X_test): return [0] * len(X_test)\nb = lambda X, y, new: [1] * len(new)"
    with pytest.raises(Refusal, match=r"several classifiers \(a, b\)"):
        loaded(code)
    assert loaded(code, ":b")().fit(X, Y).predict(Q).all()
    assert "it has a, b" in str(loaded(code, ":c").failure)


def test_probabilities_come_back_as_scores(loaded):
    kind = loaded(
        "class Mine:\n"
        "    def fit(self, X, y): ...\n"
        "    def predict(self, X): return [1] * len(X)\n"
        "    def predict_proba(self, X): return [[0.2, 0.8]] * len(X)\n"
    )
    assert np.allclose(kind().fit(X, Y).scores(Q), [0.2, 0.8])
