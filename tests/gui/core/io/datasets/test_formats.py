import datetime

import numpy as np
import openpyxl
import pytest
from scipy.io import savemat
from scipy.sparse import csc_array
from sklearn.datasets import dump_svmlight_file

from gui.core.io.datasets import load_dataset, read_table
from gui.core.io.disk import FileError

X = np.array([[1.5, 0], [0, 2.5], [3.5, -1]])

ARFF = """% a comment
@RELATION\tweather
@attribute 'air temp' integer
@attribute\twind\tREAL
@attribute day date "yyyy-MM-dd"
@attribute level {1, 2}
@attribute play { 'oh, yes' , né, unused} % the class

@data
1.5, 0, "2020-01-01", 1, né
% another
?,2.5,?,2,'oh, yes'
{0 3.5, 1 -1}
"""


def test_arff(load, labels_of):
    dataset = load(ARFF)
    np.testing.assert_array_equal(dataset.X[:, :2], [[1.5, 0], [np.nan, 2.5], [3.5, -1]])
    assert dataset.features[:2] == ("air temp", "wind") and len(dataset.categories) == 1
    assert dataset.classes == ("oh, yes", "né", "unused")
    assert labels_of(dataset) == ["né", "oh, yes", "oh, yes"]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("1, né", "1, 5%", "line 10: .* does not declare"),
        ("?,2.5,?", "?,2.5", "line 12: .* each of the 5 attributes"),
        ("?,2.5", "?,calm", "line 12, column “wind”: “calm” is not a number"),
        ("REAL", "relational", "line 4: .* is no attribute"),
    ],
)
def test_arff_faults(load, old, new, message):
    with pytest.raises(FileError, match=message):
        load(ARFF.replace(old, new))


@pytest.mark.parametrize("heading", ["c,c,d\n,,\n", ",,\n,,class\n", '\n"c","c","d"\n \n,,class\n'])
def test_orange_with_blank_rows(load, heading):
    dataset = load(f"a,b,k\n{heading}1.5,0,p\n0,2.5,q\n3.5,-1,p\n")
    assert (dataset.X.tolist(), dataset.classes) == (X.tolist(), ("p", "q"))


@pytest.mark.parametrize("separator", "\t,;")
def test_orange(load, labels_of, separator):
    text = "A title\nkind,a,b,w,size\nz big\\ y,c,continuous,c,d\nclass,,,meta\n"
    text += "big y,1.5,0,9,s\nz,0,2.5,9,s\nz,3.5,-1,9\n"
    dataset = load(text.replace(",", separator))
    assert np.array_equal(dataset.X, X)
    assert (dataset.classes, labels_of(dataset)) == (("z", "big y"), ["big y", "z", "z"])


@pytest.mark.parametrize("zero_based", [True, False])
def test_libsvm(tmp_path, labels_of, zero_based):
    path = tmp_path / "sparse"
    dump_svmlight_file(X, [1, -1, 1], str(path), zero_based=zero_based, comment="hello")
    dataset = load_dataset(path).dataset
    assert np.array_equal(dataset.X, X)
    assert labels_of(dataset) == ["1", "-1", "1"]


@pytest.mark.parametrize(
    ("line", "message"),
    [("1 2:x", "line 3: “2:x”"), ("1 2:1 2:3", "line 3 has the index 2 twice"), ("1:2", "line 3")],
)
def test_libsvm_faults(load, line, message):
    with pytest.raises(FileError, match=message):
        load(f"+1 1:1\n-1 2:1\n{line}\n")


def test_times_of_day_are_not_libsvm(load):
    assert load("a 10:30 1.5\nb 11:45 2.5\na 12:00 3.5\n", label="1").X.shape == (3, 1)


def cell_array(*texts):
    return np.array(texts, object)


@pytest.mark.parametrize("save", [lambda path, arrays: np.savez(path, **arrays), savemat])
@pytest.mark.parametrize(
    ("arrays", "labels"),
    [
        ({"X": X, "y": [1, -1, 1]}, "1 -1 1"),
        ({"x": X.T, "Y": [[1.0], [0.0], [1.0]]}, "1 0 1"),
        ({"X": X, "y": [[0, 1], [1, 0], [0, 1]]}, "1 0 1"),
        ({"meas": X, "species": np.array(["b", "aa", "b"])}, "b aa b"),
        ({"data": X, "target": [1, 0, 1], "target_names": np.array(["z", "a"])}, "a z a"),
        ({"table": np.c_[X, [1, 0, 1]]}, "1 0 1"),
        ({"X_train": X[:2], "y_train": [1, 0], "X_test": X[2:], "y_test": [1]}, "1 0 1"),
    ],
)
def test_named_arrays(tmp_path, labels_of, save, arrays, labels):
    path = tmp_path / ("a.mat" if save is savemat else "a.npz")
    save(path, arrays)
    dataset = load_dataset(path).dataset
    assert np.array_equal(dataset.X, X)
    assert labels_of(dataset) == labels.split()
    assert dataset.test.tolist() == [False, False, "X_test" in arrays]


@pytest.mark.parametrize(
    ("arrays", "message"),
    [
        ({"X": X, "y": cell_array(1, 2, 3)}, "pickled objects"),
        ({"X": X, "y": [1, 2, 3, 4]}, "4 labels, but 3 rows"),
        ({"X": X * 1j, "y": [1, 2, 3]}, "real numbers"),
        ({"X": X * np.array([[1], [1e200], [1]]), "y": [1, 2, 3]}, "row 2, column “x2”"),
        ({"a": X, "b": X, "c": X}, "must hold a matrix X and labels y, but it has “a”, “b”, “c”"),
    ],
)
def test_npz_faults(tmp_path, arrays, message):
    np.savez(tmp_path / "a.npz", **arrays)
    with pytest.raises(FileError, match=message):
        load_dataset(tmp_path / "a.npz")


def test_features_and_labels_as_two_npy_files(tmp_path, labels_of):
    np.save(tmp_path / "X.npy", X)
    np.save(tmp_path / "y.npy", np.array(["b", "a", "b"]))
    dataset = load_dataset(tmp_path / "X.npy", labels=tmp_path / "y.npy").dataset
    assert (dataset.X.tolist(), labels_of(dataset)) == (X.tolist(), ["b", "a", "b"])


def test_course_structs_are_sheets(tmp_path, labels_of):
    path = tmp_path / "a.mat"
    first = {"features": X, "classlabels": [2, 2, 2], "classnames": np.array(["no ", "yes"])}
    second = {
        "features": csc_array(X),
        "classlabels": [1, 2, 1],
        "classnames": cell_array("2", "1"),
    }
    savemat(path, {"first": first, "second": second}, do_compression=True)
    assert read_table(path).sheets == ("first", "second")
    dataset = load_dataset(path).dataset
    assert (dataset.classes, labels_of(dataset)) == (("no", "yes"), ["yes"] * 3)
    dataset = load_dataset(path, sheet="second").dataset
    assert (dataset.X.tolist(), labels_of(dataset)) == (X.tolist(), ["2", "1", "2"])


def test_hdf5_mat_files_get_advice(load):
    with pytest.raises(FileError, match="-v7"):
        load(b"MATLAB 7.3 MAT-file" + bytes(600))


@pytest.fixture
def workbook(tmp_path):
    book = openpyxl.Workbook()
    book.active.title = "Notes"
    book.active.append(["Measured in May"])
    sheet = book.create_sheet("Leaves")
    rows = [[], ["Leaves"], [], ["a", "b", "ill"], [1.5, "0", True], [0, "2,5", False]]
    for row in [*rows, [], [3.5, -1, True], ["From the garden"]]:
        sheet.append([None, *row])
    book.create_sheet("Blank")
    return book, tmp_path / "a.xlsx"


def test_workbook(workbook, labels_of):
    book, path = workbook
    book.save(path)
    table = read_table(path)
    assert (table.sheets, table.sheet) == (("Notes", "Leaves", "Blank"), "Leaves")
    dataset = load_dataset(path, sheet="leaves").dataset
    assert (dataset.X.tolist(), labels_of(dataset)) == (X.tolist(), ["True", "False", "True"])
    with pytest.raises(FileError, match=r"The sheet “Blank” of a\.xlsx is empty"):
        read_table(path, "Blank")
    with pytest.raises(FileError, match="no sheet “Roots”; its sheets are “Notes”, “Leaves”"):
        read_table(path, "Roots")


def test_a_number_that_became_a_date_is_reported_at_its_row(workbook):
    book, path = workbook
    book["Leaves"]["B6"] = datetime.date(2024, 1, 5)
    book.save(path)
    with pytest.raises(FileError, match="row 6, column “a”: “2024-01-05” is not a number"):
        load_dataset(path)
