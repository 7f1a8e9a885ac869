import numpy as np
import pandas as pd
import pytest

from gui.api import read
from gui.api.inputs import data_from


def test_the_callers_arrays_stay_their_own():
    X, y = np.eye(2), np.array([[7], [3]])
    data = data_from(X, y).dataset()
    X[0, 0] = y[0] = 9
    assert data.X[0, 0] == 1 and data.y.tolist() == [1, 0] and data.classes == ("3", "7")


def test_a_frame_says_what_is_left_out():
    kinds = pd.array(["u", None, "v"], dtype="string")
    frame = pd.DataFrame({"a": pd.array([1, 2, None]), "word": list("xyz"), "kind": kinds})
    with pytest.warns(UserWarning) as notes:
        data = data_from(frame, label="kind").dataset()
    assert "“word”" in str(notes[0].message) and "1 row with no label" in str(notes[1].message)
    assert (data.features, data.classes, data.label) == (("a",), ("u", "v"), "kind")
    assert np.array_equal(data.X, [[1], [np.nan], [2]], equal_nan=True)


def test_the_class_column_is_no_feature():
    frame = pd.DataFrame({"a": [1, 2], "kind": [0, 1]})
    assert data_from(frame, frame["kind"]).dataset().features == ("a",)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (([[1, 2]],), "needs its labels"),
        (([[1, 2]], [0, 1]), "one label for each"),
        (([1, 2], [0, 1]), "shape"),
        (([[1, np.inf]], [0]), "finite"),
        ((pd.DataFrame({"a": [1]}), None, "b"), "no column “b”"),
        ((np.zeros((99, 2)), range(99)), "limit is 64"),
    ],
)
def test_bad_input_is_named(arguments, words):
    with pytest.raises(ValueError, match=words):
        data_from(*arguments)


def test_read_takes_the_options_of_the_commands(tmp_path):
    (tmp_path / "a.csv").write_text("kind,a,b\nno,1,2\nyes,3,4\n")
    (tmp_path / "b.csv").write_text("b,a,kind\n6,5,yes\n")
    data = read(tmp_path / "a.csv", "kind", ["b", 2], test=str(tmp_path / "b.csv"))
    assert data.X.tolist() == [[2, 1], [4, 3], [6, 5]] and data.X.flags.writeable
    assert data.y.tolist() == ["no", "yes", "yes"] and data.test.tolist() == [False, False, True]
    assert (data.features, data.classes, data.label) == (["b", "a"], ["no", "yes"], "kind")
