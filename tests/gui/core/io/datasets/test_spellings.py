from dataclasses import replace

import numpy as np
import pytest

from gui.cli.arguments import run
from gui.core.document import class_edits
from gui.core.document.document import Document
from gui.core.document.scene import Scene
from gui.core.io.blab import save_document
from gui.core.io.datasets import load_dataset, write_dataset
from gui.core.io.second_file import with_test_file


def table(labels):
    rows = (f"{n * 0.7},{n % 4 + 0.5},{label}\n" for n, label in enumerate(labels.split()))
    return "p,q,class\n" + "".join(rows)


@pytest.mark.parametrize(
    ("labels", "sizes", "notes"),
    [
        ("AA Aa aa " * 2, {"AA": 2, "Aa": 2, "aa": 2}, []),
        ("AA " * 81 + "Aa " * 18 + "aa", {"AA": 81, "Aa": 18, "aa": 1}, []),
        ("AA AA Aa aa", {"AA": 2, "Aa": 1, "aa": 1}, []),
        ("A " * 500 + "a " * 5, {"A": 500, "a": 5}, []),
        ("Yes No " * 3 + "yes", {"No": 3, "Yes": 4}, ["Read “yes” as “Yes” in 1 row."]),
        ("Yes No " * 20 + "no. no.", {"No": 22, "Yes": 20}, ["Read “no.” as “No” in 2 rows."]),
        ("1 1 +1 1.0 -1 -1", {"-1": 2, "1": 4}, []),
    ],
)
def test_only_strays_are_merged_and_each_has_a_note(saved, labels, sizes, notes):
    found = load_dataset(saved(table(labels)))
    assert dict(zip(found.dataset.classes, found.dataset.class_sizes(), strict=True)) == sizes
    assert found.notes == notes


def test_the_note_reaches_the_window_and_the_command_line(saved, user, capsys):
    path = saved(table("Yes No " * 3 + "yes"))
    user.window.documents.open(path)
    assert run(["info", str(path)]) == 0
    assert "“yes” as “Yes”" in user.message and "“yes” as “Yes”" in capsys.readouterr().err


@pytest.mark.parametrize("suffix", [".csv", ".blab"])
@pytest.mark.parametrize(
    ("training", "test", "read_as"),
    [
        ("AA Aa aa " * 2, "AA AA AA AA aa", "AA AA AA AA aa"),
        ("AA Aa " * 2, "AA aa", "AA aa"),
        ("A B " * 3, "A a a a B", "A a a a B"),
        ("Yes No " * 3, "yes. yes. no.", "Yes Yes No"),
        ("Yes No " * 3, "Yes yes No", "Yes Yes No"),
        ("+1 -1 " * 3, "1 -1", "+1 -1"),
    ],
)
def test_the_classes_of_a_test_file(saved, load, labels_of, suffix, training, test, read_as):
    data, path = load(table(training)), saved(table(test), "test" + suffix)
    if suffix == ".blab":
        classes, y = np.unique(test.split(), return_inverse=True)
        rows = replace(load_dataset(saved(table(test))).dataset, y=y, classes=(*classes.tolist(),))
        save_document(Document((Scene(rows),)), path)
    joined = with_test_file(data, path)
    assert labels_of(joined.dataset) == training.split() + read_as.split()
    assert bool(joined.notes) == ("Yes" in training)


@pytest.mark.parametrize("suffix", [".csv", ".xlsx", ".arff", ".npz", ".mat"])
def test_a_rare_class_that_differs_only_in_case_survives_an_export(load, tmp_path, suffix):
    data = class_edits.rename_class(Scene(load(table("Yes " * 9 + "z"))), 1, "yes").dataset
    write_dataset(data, path := tmp_path / f"out{suffix}")
    found = load_dataset(path)
    assert found.dataset.classes == ("Yes", "yes") and not found.notes
    assert found.dataset.class_sizes().tolist() == [9, 1]
