import json
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from sklearn.datasets import load_iris

from gui.app import missing_library
from gui.cli.arguments import run
from gui.core.io.datasets import write_dataset
from tests import ROOT
from tests.driver import dataset


@pytest.fixture
def iris(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    X, y = load_iris(return_X_y=True)
    rows = [",".join([*map(str, x), "abc"[c]]) for x, c in zip(X, y, strict=True)]
    Path("iris.csv").write_text("\n".join(["sl,sw,pl,pw,species", *rows]))
    Path("test.csv").write_text("species,pw,pl,sw,sl\nC,2.5,6,3.3,6.3\nc,0.2,1.4,3.5,5.1\n")


@pytest.fixture
def ask(capsys):
    def answer(command):
        assert run([*command.split(), "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    return answer


def test_info(iris, ask):
    assert ask("info iris.csv --features PL,2") == {
        "rows": 150,
        "label": "species",
        "features": ["pl", "sw"],
        "categories": {},
        "classes": {"a": 50, "b": 50, "c": 50},
        "missing": 0,
        "split": None,
        "unused": {"sl": "not chosen", "pw": "not chosen"},
    }


def test_evaluate_fits_all_features(iris, ask):
    result = ask("evaluate iris.csv --classifier fisher")
    assert [result[f"{a}_{b}"] for a in ("train", "test") for b in ("rows", "errors")] == [
        150,
        3,
        0,
        0,
    ]
    assert result["confusion"] == [[50, 0, 0], [0, 48, 2], [0, 1, 49]]
    assert np.shape(result["weights"]) == (3, 5)


def test_a_test_file_is_matched_by_names(iris, ask):
    result = ask("evaluate iris.csv --test test.csv --set k=5")
    assert (result["test_rows"], result["test_errors"], result["settings"]["k"]) == (2, 1, 5)
    assert result["confusion"] == [[0, 0, 0], [0, 0, 0], [1, 0, 1]] and "weights" not in result


def test_weights_are_in_the_files_units(iris, ask):
    X, y = load_iris(return_X_y=True)
    for standardise in ("true", "false"):
        result = ask(f"evaluate iris.csv --classifier perceptron --set standardise={standardise}")
        W = np.array(result["weights"])
        assert np.sum((X @ W[:, :4].T + W[:, 4]).argmax(axis=1) != y) == result["train_errors"]
        assert ("standardised" in result) == (standardise == "true")


def test_a_standardised_model_gives_its_means_and_deviations(iris, ask):
    X, _ = load_iris(return_X_y=True)
    assert ask("evaluate iris.csv --classifier logistic")["standardised"] == {
        "mean": pytest.approx(X.mean(axis=0)),
        "deviation": pytest.approx(X.std(axis=0)),
    }


@pytest.mark.parametrize("suffix", ["csv", "xlsx", "arff", "npz", "mat", "blab"])
def test_convert_keeps_the_data_and_the_split(iris, ask, suffix):
    assert run(["convert", "iris.csv", f"out.{suffix}", "--test", "test.csv", "--predictions"]) == 0
    assert ask(f"evaluate out.{suffix}") == ask("evaluate iris.csv --test test.csv")


def test_plain_output(iris, capsys):
    assert run(["info", "iris.csv"]) == run(["evaluate", "iris.csv", "--classifier=fisher"]) == 0
    text = capsys.readouterr().out
    assert "classes:  a (50), b (50), c (50)" in text and "Training: 3 of 150 wrong, 98%" in text


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("info nothing.csv", "Cannot read nothing.csv"),
        ("info iris.csv --label colour", "colour"),
        ("evaluate iris.csv --set k=0", "k must be a whole number"),
        ("evaluate iris.csv --set k=two", "k: “two” is not a number"),
        ("evaluate iris.csv --set depth=3", "that knn has"),
        ("evaluate iris.csv --set feature_weights=1,2", "each of the 4 features"),
        ("evaluate test.csv --label species", "two classes|second class"),
        ("figure iris.csv -o out.jpg", "must end in"),
        ("figure iris.csv --features pl,pw -o no/folder.png", "Cannot write folder.png"),
        ("figure iris.csv -o out.gif", "does not train in steps"),
        ("convert iris.csv out.doc", "must end in"),
    ],
)
def test_an_error_is_one_sentence(iris, capsys, command, cause):
    assert run(command.split()) == 1
    out, error = capsys.readouterr()
    assert out == "" and error.count("\n") == 1
    assert any(part in error for part in cause.split("|"))


def without_display(*arguments, **extra):
    gone = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    environment = {key: value for key, value in os.environ.items() if key not in gone} | extra
    command = [sys.executable, "-X", "importtime", ROOT / "main.py", *arguments]
    return subprocess.run(command, env=environment, capture_output=True, text=True)


def test_commands_import_no_qt(iris):
    result = without_display("figure", "iris.csv", "-o", "out.svg")
    assert result.returncode == 0 and Path("out.svg").exists()
    assert "PySide" not in result.stderr and "matplotlib" in result.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can lack a display")
def test_no_display_gets_a_sentence_instead_of_an_abort(tmp_path):
    result = without_display(XDG_RUNTIME_DIR=str(tmp_path))
    assert result.returncode == 1 and "There is no display" in result.stderr


def test_a_missing_library_is_named():
    advice = missing_library("libxcb-icccm.so.4: cannot open shared object file: No such file")
    assert "library libxcb-icccm.so.4." in advice and "apt install" in advice


@pytest.mark.parametrize(
    ("training", "test"),
    [
        ("+1 1:1 3:2\n-1 2:1\n+1 1:2\n", "1 1:1\n-1 2:1\n"),
        ("a,b,class\n0.5,1,low\n5.5,2,high\n", "0.4,1,low\n5.4,2,high\n"),
        ("0.5,1,<=50K\n5.5,2,>50K\n", "0.4,1,<=50K.\n5.4,2,>50K.\n"),
    ],
    ids=["sparse", "no header", "full stops"],
)
def test_pairs_of_files_as_they_are_published(tmp_path, monkeypatch, ask, training, test):
    monkeypatch.chdir(tmp_path)
    Path("train").write_text(training)
    Path("test").write_text(test)
    result = ask("evaluate train --test test")
    assert (result["test_rows"], result["test_errors"]) == (2, 0)


def test_one_feature_stays_one_feature(tmp_path, monkeypatch, ask):
    monkeypatch.chdir(tmp_path)
    Path("one.csv").write_text("x,class\n0.5,a\n1.5,b\n")
    assert run(["convert", "one.csv", "one.blab"]) == 0
    assert ask("evaluate one.blab --test one.csv")["features"] == ["x"]


def test_a_feature_named_like_the_class_column_survives_arff(tmp_path, ask):
    write_dataset(
        dataset([[0.5, 1], [1.5, 2]], [0, 1], features=("class", "b")), tmp_path / "a.arff"
    )
    found = ask(f"info {tmp_path / 'a.arff'}")
    assert (found["features"], found["classes"]) == (["class", "b"], {"Class 1": 1, "Class 2": 1})
