import pytest

from gui.core.io.datasets import Choice, choose, load_dataset, parse_text, to_dataset
from gui.core.io.disk import FileError

ROWS = range(24)
COLUMNS = {
    "f": [f"{n * 7 % 23}.5" for n in ROWS],
    "2": [n % 2 for n in ROWS],
    "3": [n % 3 for n in ROWS],
    "c": [n % 12 for n in ROWS],
    "w": ["ab"[n % 2] for n in ROWS],
    "n": [n + 1 for n in ROWS],
    "s": [1_000_003 + n * 7919 % 1013 for n in ROWS],
    "t": [f"name{n}" for n in ROWS],
    "p": ["test" if n < 3 else "train" for n in ROWS],
}


def text(kinds, header=""):
    """A column for each letter: see COLUMNS."""
    rows = zip(*(COLUMNS[kind] for kind in kinds), strict=True)
    return "\n".join([header, *(",".join(map(str, row)) for row in rows)])


@pytest.mark.parametrize(
    ("kinds", "header", "label", "features"),
    [
        ("ff2", "", 2, (0, 1)),
        ("3ff", "", 0, (1, 2)),
        ("wff", "", 0, (1, 2)),
        ("fwf", "a,b,c", 1, (0, 2)),
        ("3c32", "", 3, (0, 1, 2)),
        ("nff2", "", 3, (1, 2)),
        ("sff2", "", 3, (1, 2)),
        ("sff2", "income,a,b,c", 3, (0, 1, 2)),
        ("sf2", "PatientID,a,b", 2, (1,)),
        ("tff2", "name,a,b,c", 3, (1, 2)),
        ("nf2", "x,y,c", 2, (0, 1)),
        ("nff2", "X,a,b,c", 3, (1, 2)),
        ("f32w", "a,LABEL,c,d", 1, (0, 2, 3)),
        ("2ff3", "Y,a,b,c", 0, (1, 2, 3)),
        ("f3w", "x,y,z", 2, (0, 1)),
        ("f2p2", "a,b,set,predicted b", 1, (0,)),
        ("f3w", "a,target,species", None, ()),
        ("3ff2", "", None, ()),
        ("wff2", "sex,a,b,c", None, ()),
        ("f2f3", "a,b,c,d", None, ()),
        ("f2f", "a,b,c", None, ()),
        ("cff", "visits,a,b", None, ()),
        ("fff", "a,b,c", None, ()),
    ],
)
def test_guesses(saved, kinds, header, label, features):
    choice = choose(parse_text(text(kinds, header), "t"))
    if label is not None:
        assert choice == Choice(label, features, "")
        return
    assert choice.doubt
    with pytest.raises(FileError, match="--label"):
        load_dataset(saved(text(kinds, header)))


def test_columns_by_name_or_number():
    table = parse_text(text("nff2w", "Id,Width,Mass,Ripe,Kind"), "t")
    assert choose(table, "ripe", ["3", "ID"]) == Choice(3, (2, 0))
    assert choose(table, "5") == Choice(4, (1, 2, 3))
    with pytest.raises(FileError, match="no column “6”; its columns are “Id”, “Width”, “Mass”"):
        choose(table, "6")
    with pytest.raises(FileError, match="both the class and a feature"):
        to_dataset(table, Choice(3, (1, 3)))
    assert to_dataset(table, Choice(3, (4,))).dataset.features[0] == "Kind = a"


def test_a_split_column_marks_test_rows(load):
    assert load(text("pf2", "set,a,b")).test.nonzero()[0].tolist() == [0, 1, 2]


@pytest.mark.parametrize(
    ("labels", "expected"),
    [
        ("1\n-1\n1\n", ["1", "-1", "1"]),
        ("y\n1\n-1\n1\n", ["1", "-1", "1"]),
        ("a\nb\nb\n", ["a", "b", "b"]),
        ("fruit\na\nb\nb\n", ["a", "b", "b"]),
        ("1 -1 1\n", ["1", "-1", "1"]),
        ("Class 1\nClass 2\nClass 1\n", ["Class 1", "Class 2", "Class 1"]),
        ("label\nnot spam\nspam\nnot spam\n", ["not spam", "spam", "not spam"]),
        ("ID,kind\n9,c\n7,a\n8,b\n", ["a", "b", "c"]),
    ],
)
def test_labels_from_a_second_file(load, saved, labels_of, labels, expected):
    dataset = load("id,a,b\n7,1.5,0\n8,2.5,1\n9,3.5,0\n", labels=saved(labels, "y.txt"))
    assert dataset.X.tolist() == [[1.5, 0], [2.5, 1], [3.5, 0]]
    assert labels_of(dataset) == expected


@pytest.mark.parametrize(
    ("labels", "message"),
    [("1\n0\n", "has 2 labels, but data.csv has 3 rows"), ("id,y\n7,1\n8,0\n", "no label for “9”")],
)
def test_labels_that_do_not_fit(load, saved, labels, message):
    with pytest.raises(FileError, match=message):
        load("id,a\n7,1.5\n8,2.5\n9,3.5\n", labels=saved(labels, "y.txt"))
