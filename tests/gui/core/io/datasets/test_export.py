import csv
import io
import random
from dataclasses import replace

import arff
import numpy as np
import openpyxl
import pytest
from scipy.io import loadmat

from gui.core.document.dataset import Dataset
from gui.core.io.datasets import (
    WRITABLE,
    choose,
    load_dataset,
    parse_text,
    to_clipboard_text,
    to_dataset,
    write_dataset,
)
from gui.core.io.disk import FileError

SUFFIXES = [suffix for (suffix,) in WRITABLE.values()]
AWKWARD = ("=1+1", "<5 yrs", "NA", "$a$", "-1")
NAMES = [
    *AWKWARD,
    *("x₁", "x", "y", "id", "class", "Class", "split", "train", "test", "predicted", "Total"),
    *("0", "1", "+1", "01", "1.0", "1,5", "?", "nan", "-", "#", "# a", "% b", "a;b", "a\tb", "a|b"),
    *("it's", '"q"', "'=1", "@x", "{a}", "a\\b", "a b", "a  b", "a\nb", "猫", "🙂", "c", "1:2"),
    *("<r>a</r>", "_x0041_", "@relation"),
]


@pytest.fixture(params=[*SUFFIXES, "clipboard"])
def assert_round_trip(request, tmp_path):
    def check(dataset, predictions=None):
        if request.param == "clipboard":
            table = parse_text(to_clipboard_text(dataset, predictions), "Pasted")
            assert not choose(table).doubt
            back = to_dataset(table, choose(table)).dataset
        else:
            write_dataset(dataset, tmp_path / f"out{request.param}", predictions)
            back = load_dataset(tmp_path / f"out{request.param}").dataset
        assert replace(back, source="") == dataset.with_plain_names(), (dataset, back)
        assert back.X.tobytes() == dataset.X.tobytes()

    return check


def drawn(points, y, **fields):
    X = np.array(points, float).reshape(len(y), 2)
    return Dataset(X, np.array(y, np.intp), np.zeros(len(y), bool), **fields)


def test_values_names_and_split(assert_round_trip, fruit):
    assert_round_trip(fruit)
    assert_round_trip(fruit, np.array([1, 1, -1, 0]))


@pytest.mark.parametrize(
    "dataset",
    [
        Dataset(),
        drawn([[1, 2]], [1]),
        drawn([[1, 1], [2, 2]], [0, 1]),
        drawn([[1, 1], [2, 2], [3, 3]], [0, 0, 0]),
        drawn([[0, 0], [0, 1], [1, 0], [1, 1]], [0, 0, 0, 1], classes=("0", "1")),
        drawn([[n, n % 2] for n in range(20)], [0, 1] * 10, classes=("dog", "cat")),
        drawn([[n / 3, 1] for n in range(5)], range(5), classes=AWKWARD),
    ],
)
def test_drawn_points(assert_round_trip, dataset):
    assert_round_trip(dataset)
    assert_round_trip(dataset, dataset.y)


def test_random_awkward_datasets(assert_round_trip, rounds=60):
    for seed in range(rounds):
        pick, rng = random.Random(seed), np.random.default_rng(seed)
        rows, width, count = pick.choice([0, 1, 2, 3, 12]), pick.randint(1, 3), pick.randint(1, 3)
        X = pick.choice([rng.normal(size=(rows, width)), rng.integers(3, size=(rows, width)) * 1.0])
        X[rng.random(X.shape) < pick.choice([0, 0.5])] = np.nan
        *features, label = pick.sample(pick.choice([NAMES, ["a", "b", "c", "d"]]), width + 1)
        classes = tuple(sorted(pick.sample(NAMES, count)))
        y, test = rng.integers(count, size=rows), rng.random(rows) < pick.choice([0, 0.5])
        dataset = Dataset(X, y, test, tuple(features), classes, label)
        assert_round_trip(dataset, pick.choice([None, rng.integers(-1, count, size=rows)]))


@pytest.fixture
def export(tmp_path):
    def write(suffix):
        X = np.c_[np.arange(5) / 3, [np.nan, 1, 2, 3, 4]]
        dataset = Dataset(X, np.arange(5), np.arange(5) == 4, ("a", "=b"), AWKWARD)
        write_dataset(dataset, tmp_path / f"out{suffix}", np.array([1, 1, 1, 1, -1]))
        return tmp_path / f"out{suffix}"

    return write


def test_an_ordinary_csv_is_plain(tmp_path):
    dataset = drawn([[0.5, 1], [2, -3]], [0, 1], features=("a", "b"), classes=("-1", "+1"))
    write_dataset(dataset, tmp_path / "out.CSV")
    assert (tmp_path / "out.CSV").read_bytes() == b"a,b,class\n0.5,1,-1\n2,-3,+1\n"
    assert to_clipboard_text(dataset) == "a\tb\tclass\n0.5\t1\t-1\n2\t-3\t+1\n"


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_default_names_are_written_without_subscripts(tmp_path, suffix):
    write_dataset(drawn([[0.5, 1], [2, -3]], [0, 1]), path := tmp_path / f"out{suffix}")
    assert load_dataset(path).dataset.features == ("x1", "x2")


def test_a_default_export_in_numpys_text_readers(tmp_path):
    dataset = drawn([[0.5, 1], [2, -3]], [0, 1])
    write_dataset(dataset, path := tmp_path / "out.csv")
    assert path.read_bytes().isascii()
    X = np.loadtxt(path, delimiter=",", skiprows=1, usecols=(0, 1), encoding="cp1252")
    assert X.tolist() == dataset.X.tolist()
    table = np.genfromtxt(path, delimiter=",", names=True, dtype=None)
    assert table.dtype.names == ("x1", "x2", "class") and table["x2"].tolist() == [1, -3]
    assert to_clipboard_text(dataset).startswith("x1\tx2\tclass\n")


@pytest.mark.parametrize("names", [("x₁", "x1"), ("CO₂", "x₃")])
def test_other_subscripts_stay_and_no_two_names_become_one(tmp_path, names):
    write_dataset(drawn([[0.5, 1], [2, -3]], [0, 1], features=names), tmp_path / "out.csv")
    assert load_dataset(tmp_path / "out.csv").dataset.features == names


def test_csv_in_the_csv_module(export):
    header, *rows = csv.reader(io.StringIO(export(".csv").read_text("utf-8-sig")))
    assert header[:3] == ["a", "'=b", "class"]
    assert [row[2] for row in rows] == ["'=1+1", "<5 yrs", "NA", "$a$", "-1"]
    assert rows[0] == ["0", "", "'=1+1", "train", "<5 yrs"]
    assert rows[4] == [repr(4 / 3), "4", "-1", "test", ""]


def test_xlsx_in_openpyxl(export):
    sheet = openpyxl.load_workbook(export(".xlsx")).active
    assert [(c.value, c.data_type) for c in sheet["C"]] == [(t, "s") for t in ("class", *AWKWARD)]
    assert [cell.value for cell in sheet["A"]] == ["a", *(np.arange(5) / 3)]
    assert (sheet["B1"].data_type, sheet["B2"].value, sheet["D6"].value) == ("s", None, "test")


def test_arff_in_liac_arff(export):
    found = arff.loads(export(".arff").read_text("utf-8"))
    assert [name for name, _ in found["attributes"]][:3] == ["a", "=b", "split"]
    assert found["attributes"][-1] == ("class", list(AWKWARD))
    assert found["data"][0] == [0, None, "train", "<5 yrs", "=1+1"]
    assert found["data"][4] == [4 / 3, 4, "test", None, "-1"]


def test_npz_in_numpy(export):
    with np.load(export(".npz")) as found:
        assert found["X"][4].tolist() == [4 / 3, 4]
        assert tuple(found["y"]) == AWKWARD
        assert found["predictions"].tolist() == ["<5 yrs"] * 4 + [""]


def test_mat_in_scipy(export):
    found = loadmat(export(".mat"), simplify_cells=True)
    course = found["data"]
    assert found["X"][4].tolist() == course["features"][4].tolist() == [4 / 3, 4]
    assert found["y"].tolist() == course["classlabels"].tolist() == [1, 2, 3, 4, 5]
    assert tuple(name.rstrip() for name in course["classnames"]) == AWKWARD
    assert (course["numfeatures"], course["numclasses"]) == (2, 5)


def test_whole_number_labels_stay_numbers_in_arrays(tmp_path):
    dataset = drawn([[0, 1], [2, 3]], [1, 0], features=("a", "b"), classes=("-1", "+1"))
    for name, read in (("out.npz", np.load), ("out.mat", loadmat)):
        write_dataset(dataset, tmp_path / name)
        assert read(io.BytesIO((tmp_path / name).read_bytes()))["y"].ravel().tolist() == [1, -1]
        assert replace(load_dataset(tmp_path / name).dataset, source="") == dataset


@pytest.mark.parametrize(
    ("name", "message"), [("out.doc", r"must end in one of \.csv"), ("no/out.csv", "Cannot write")]
)
def test_faults(tmp_path, fruit, name, message):
    with pytest.raises(FileError, match=message):
        write_dataset(fruit, tmp_path / name)
