import json

import numpy as np
import pytest
from scipy.io import savemat
from xlsxwriter import Workbook

from gui.api import read
from gui.cli.arguments import run
from gui.core.io.datasets import choose, load_dataset, parse_text, write_dataset
from gui.core.io.disk import FileError

ROWS = range(12)
A, B = [n * 7 % 13 + 0.5 for n in ROWS], [n * 5 % 11 + 0.25 for n in ROWS]
TWO, THREE = [n // 6 for n in ROWS], [n // 4 for n in ROWS]
NUTS, TREES = [("hazel", "pecan")[n] for n in TWO], [("ash", "elm", "oak")[n] for n in THREE]
MIXED, THIRDS = [n % 2 for n in ROWS], [int(n % 3 == 0) for n in ROWS]
SEX, PORT = ["fm"[n % 2] for n in ROWS], ["NEW"[n % 3] for n in ROWS]


def text(header=True, **columns):
    rows = [*([columns] if header else []), *zip(*columns.values(), strict=True)]
    return "".join(",".join(map(str, row)) + "\n" for row in rows)


def one_hot(prefix="", trees=("ash", "elm", "oak")):
    return {prefix + tree: [int(tree == it) for it in TREES] for tree in trees}


@pytest.fixture
def command(capsys):
    def command(*arguments, status=0):
        assert run(list(map(str, arguments))) == status
        out, error = capsys.readouterr()
        return json.loads(out) if "--json" in arguments else out + error

    return command


def test_info_accounts_for_every_column(saved, command):
    columns = {
        "Id": ROWS,
        "name": [f"n{n}" for n in ROWS],
        "a": A,
        "sex": SEX,
        "site": ["here"] * 12,
        "blank": [""] * 12,
        "is_test": THIRDS,
        "set": ["train"] * 12,
        "target": TWO,
        "target_name": NUTS,
        "y_pred": MIXED,
    }
    path = saved(text(**columns))
    found = command("info", path, "--json")
    assert (found["label"], found["split"], found["features"]) == ("target", "is_test", ["a"])
    assert list(found["categories"]) == ["sex"]
    assert found["unused"] == {
        "Id": "row IDs",
        "name": "free text",
        "site": "one value only",
        "blank": "empty",
        "set": "a second split",
        "target_name": "copy of the class",
        "y_pred": "predictions",
    }
    said = command("info", path)
    assert all(name in said for name in columns) and said.count("y_pred") == 1
    assert "“y_pred” (predictions)" in command("evaluate", path)
    assert command("info", path, "--json", "--features", "a")["unused"]["sex"] == "not chosen"


def test_other_sheets_are_accounted_for(tmp_path):
    with Workbook(tmp_path / "book.xlsx") as book:
        for name in ("2023", "2024"):
            sheet = book.add_worksheet(name)
            for at, cells in enumerate([("a", "nut"), *zip(A, NUTS, strict=True)]):
                sheet.write_row(at, 0, cells)
    assert load_dataset(tmp_path / "book.xlsx").account.unused == {"2024": "another sheet"}


@pytest.mark.parametrize(
    ("more", "rows", "unused"),
    [
        (("Xval", "yval"), 4, []),
        (("X_valid", "y_valid", "Xtest"), 4, ["Xtest"]),
        (("Xval", "yval", "Xtest", "ytest"), 4, ["Xval", "yval"]),
        (("Xval",), 0, ["Xval"]),
    ],
)
def test_arrays_of_held_out_rows(tmp_path, more, rows, unused):
    X, y = np.c_[A, B], np.array(MIXED)
    savemat(tmp_path / "a.mat", {"X": X, "y": y} | {k: (X if "X" in k else y)[:4] for k in more})
    found = load_dataset(tmp_path / "a.mat")
    assert (found.dataset.test.sum(), list(found.account.unused)) == (rows, unused)


def test_an_array_that_flags_the_training_rows(tmp_path):
    np.savez(tmp_path / "a.npz", X=np.c_[A, B], y=TWO, is_train=np.array(THIRDS) == 0)
    assert load_dataset(tmp_path / "a.npz").dataset.test.tolist() == THIRDS


@pytest.mark.parametrize("suffix", [".csv", ".arff", ".mat", ".npz", ".xlsx"])
def test_an_export_keeps_features_that_look_like_the_class_or_a_split(saved, tmp_path, suffix):
    path = saved(text(a=A, is_train=THIRDS, nut_code=TWO, nut=NUTS))
    data = load_dataset(path, "nut", ["a", "is_train", "nut_code"]).dataset
    write_dataset(data, tmp_path / f"out{suffix}")
    found = load_dataset(tmp_path / f"out{suffix}")
    assert found.dataset.features == data.features and not found.account.unused
    assert not data.test.any() and not found.dataset.test.any()


@pytest.mark.parametrize(
    ("name", "training", "test"),
    [
        ("is_train", 1, 0),
        ("isTest", "False", "True"),
        ("train", "T", "F"),
        ("in_training_set", "yes", "no"),
        ("is_valid", 0, 1),
        ("holdout", 0, 1),
    ],
)
def test_a_flag_sets_the_split(load, name, training, test):
    data = load(text(a=A, label=NUTS, **{name: [test if it else training for it in THIRDS]}))
    assert data.features == ("a",) and data.test.tolist() == THIRDS


def test_the_result_of_a_medical_test_is_no_split(load):
    data = load(text(a=A, b=B, test=THIRDS))
    assert data.label == "test" and not data.test.any()


@pytest.mark.parametrize(
    ("label", "columns"),
    [
        ("nut_name", {"nut_code": TWO, "nut_name": NUTS}),
        ("nut_code", {"nut_code": TWO, "nut_name": NUTS}),
        (None, {"nut": NUTS, "NutID": TWO}),
        (None, {"target": THREE, "species": TREES}),
        (None, {"nut": NUTS, "is_pecan": [it == 1 for it in TWO]}),
        (None, {"species": TREES, **one_hot("species_", ("elm", "oak"))}),
        (None, {"tree": TREES, **one_hot()}),
        ("oak", one_hot()),
    ],
)
def test_the_class_in_another_form_is_no_feature(saved, label, columns):
    found = load_dataset(saved(text(a=A, b=B, **columns)), label)
    assert found.dataset.features == ("a", "b")
    assert {found.dataset.label, *found.account.unused} == set(columns)


@pytest.mark.parametrize("leak", [TWO, NUTS, [n // 3 for n in ROWS]])
def test_another_column_that_gives_the_class_away_is_kept_and_pointed_out(saved, leak):
    found = load_dataset(saved(text(a=A, ward=leak, floor=MIXED, outcome=TWO)))
    assert not found.account.unused
    assert found.notes == ["“ward” gives the class away: each value has one class."]


def test_a_related_name_alone_drops_nothing(load):
    assert load(text(a=A, target_size=MIXED, target=TWO)).features == ("a", "target_size")


@pytest.mark.parametrize(("prefix", "label"), [("", "class"), ("tree_", "tree")])
def test_one_hot_columns_are_one_class(load, labels_of, prefix, label):
    data = load(text(a=A, b=B, **one_hot(prefix)))
    assert (data.label, data.features, labels_of(data)) == (label, ("a", "b"), TREES)


def test_one_hot_columns_beside_a_class_are_features(load):
    content = text(a=A, ill=MIXED, **one_hot())
    with pytest.raises(FileError, match="could be “ill”, or “class” made of the indicators “ash”"):
        load(content)
    assert load(content, label="ill").features == ("a", "ash", "elm", "oak")


@pytest.mark.parametrize(
    ("columns", "label", "asks"),
    [
        ({"Survived": TWO, "Sex": SEX, "Age": A, "Port": PORT}, "Survived", True),
        ({"Died": TWO, "Sex": SEX, "Age": A, "Port": PORT}, "Died", True),
        ({"sex": SEX, "a": A, "port": PORT, "ill": TWO}, "ill", True),
        ({"a": A, "b": B, "ill": TWO, "site": ["here"] * 12}, "ill", False),
        ({"a": A, "b": B, "ill": TWO, "year": [2020] * 12}, "ill", False),
        ({"a": A, "b": B, "ill": TWO, "name": [f"n{n}" for n in ROWS]}, "ill", False),
        ({"a": A, "b": B, "nut": NUTS, "Notes": SEX}, "nut", False),
    ],
)
def test_the_likeliest_class_column(columns, label, asks):
    choice = choose(parse_text(text(**columns), "t"))
    assert (list(columns)[choice.label], bool(choice.doubt)) == (label, asks)


ARFF = "@relation r\n@attribute a real\n@attribute b real\n@attribute wet {0,1}\n@data\n1,2,0\n"


@pytest.mark.parametrize("features", [(), ("--features", "a,b")])
@pytest.mark.parametrize(
    "test", [text(a=A, b=B, wet=MIXED), text(a=A, b=B, wet=MIXED, c=TWO), ARFF]
)
def test_a_test_file_is_never_scored_on_another_column(saved, command, test, features):
    train = saved(text(a=A, b=B, wet=MIXED, ripe=TWO))
    options = "--label", "ripe", "--test", saved(test, "test.txt"), *features
    said = command("evaluate", train, *options, status=1)
    assert "test.txt has no class column “ripe”" in said and "--test-labels" in said


def test_a_test_file_without_a_header_or_its_first_column(saved):
    train = saved(text(False, ripe=TWO, wet=MIXED, a=A, b=B))
    test = saved(text(False, wet=MIXED, a=A, b=B), "test.csv")
    with pytest.raises(FileError, match=r"no class column “Column 1”.*test_labels="):
        read(train, 1, [2, 3], test=test)
    data = read(train, 1, [2, 3], test=test, test_labels=saved(text(False, y=THIRDS), "y.txt"))
    assert data.X[data.test, 1].tolist() == A and data.y[data.test].tolist() == THIRDS


def test_the_labels_of_a_test_file_are_matched_by_id(saved, command):
    train, test = saved(text(id=ROWS, a=A, nut=NUTS)), saved(text(id=ROWS, a=A), "test.csv")
    labels = saved(text(id=ROWS[::-1], nut=NUTS[::-1], usage=SEX), "labels.csv")
    options = "--test", test, "--test-labels", labels
    found = command("evaluate", train, *options, "--set", "k=1", "--json")
    assert (found["test_rows"], found["test_errors"]) == (12, 0)
    assert "needs --test" in command("evaluate", train, *options[2:], status=1)
    command("convert", train, labels, *options, status=1)
    assert labels.read_text("utf-8").startswith("id,nut,usage")


def test_pca_and_curves_need_no_class(saved, command, tmp_path):
    path, out = saved(text(a=A, b=B)), tmp_path / "out.csv"
    command("convert", path, out, "--project", "pca", "--components", "1")
    variance = np.linalg.eigvalsh(np.cov(A, B))[-1]
    assert np.loadtxt(out, delimiter=",", skiprows=1, usecols=0).var(ddof=1) == pytest.approx(
        variance
    )
    assert "--label" in command("convert", path, out, "--project", "lda", status=1)
    assert "--label" in command("evaluate", path, "--project", "pca", status=1)
    command("convert", saved(text(x=A, count=THREE)), out, "--classifier", "polynomial")
    assert load_dataset(out).dataset.features == ("x", "count")
