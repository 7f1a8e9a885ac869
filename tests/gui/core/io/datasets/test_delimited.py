import numpy as np
import pytest

from gui.core.io.datasets import choose, load_dataset, parse_text, read_table, to_dataset
from gui.core.io.disk import FileError

HEADER = "width,mass,fruit\n"
BODY = "1.5,20,fig\n2.25,-31.5,pear\n3.5,42,fig\n0.5,7,pear\n"
CLEAN = HEADER + BODY
X = [[1.5, 20], [2.25, -31.5], [3.5, 42], [0.5, 7]]
LINES = CLEAN.splitlines()

FORMS = {
    "clean": CLEAN,
    "semicolons": CLEAN.replace(",", ";"),
    "decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "tabs and decimal commas": CLEAN.replace(",", "\t").replace(".", ","),
    "spaces and decimal commas": CLEAN.replace(",", " ").replace(".", ","),
    "bars": CLEAN.replace(",", "|"),
    "padded": CLEAN.replace(",", " , "),
    "aligned": "\n".join("".join(f"{cell:>8}" for cell in line.split(",")) for line in LINES),
    "a doubled tab": CLEAN.replace(",", "\t").replace("42\t", "42\t\t"),
    "all quoted": "\n".join('"' + line.replace(",", '","') + '"' for line in LINES),
    "windows": CLEAN.replace("\n", "\r\n"),
    "old mac": CLEAN.replace("\n", "\r"),
    "blank lines": "\n" + CLEAN.replace("\n", "\n  \n,,\n"),
    "title": "Fruit, weighed in 2024\n\n" + CLEAN,
    "padded title": "Fruit,,\nRows:,4,\nYear,2024,\n,,\n" + CLEAN,
    "separator line": "sep=;\n" + CLEAN.replace(",", ";"),
    "comments": "# a, b, c\n" + CLEAN.replace("3.5", "#9,9,fig\n% note\n3.5"),
    "header as a comment": "# made by savetxt\n# " + CLEAN,
    "spaced header as a comment": "# " + CLEAN.replace(",", " "),
    "groups and units": "size,,kind\n" + HEADER + "cm,g,-\n" + BODY,
    "trailing separators": CLEAN.replace("\n", ",\n"),
    "trailing separators below the header": HEADER + BODY.replace("\n", ",\n"),
    "total and footnote": CLEAN + "Total,37.5,\n\nSource: the market\n",
    "code fence": f"```csv\n{CLEAN}```\n",
    "row names": HEADER + "".join(f"r{n},{line}\n" for n, line in enumerate(LINES[1:])),
    "row numbers": "," + HEADER + "".join(f"{n},{line}\n" for n, line in enumerate(LINES[1:])),
    "label spellings": CLEAN.replace("42,fig", "42, FIG ").replace("7,pear", "7,Pear."),
    "typographic minus": CLEAN.replace("-", "−"),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_reads_like_the_clean_file(load, labels_of, form):
    dataset = load(FORMS[form])
    assert dataset.X.tolist() == X
    assert labels_of(dataset) == ["fig", "pear", "fig", "pear"]
    assert (dataset.features, dataset.label) == (("width", "mass"), "fruit")
    assert dataset.source == "data.csv"


@pytest.mark.parametrize("above", ["", "Fruit of 2024\n", "# width mass\n\n"])
@pytest.mark.parametrize("separator", ",;\t ")
def test_without_a_header_no_row_is_lost(load, above, separator):
    assert load(above + BODY.replace(",", separator)).X.tolist() == X


@pytest.mark.parametrize("separator", ",;\t ")
@pytest.mark.parametrize("classes", [("fig", "pear"), ("1", "2")])
def test_a_class_at_the_left_needs_no_heading(load, separator, classes):
    rows = (f"{classes[n % 2]},{a},{b}\n" for n, (a, b) in enumerate(X * 2))
    dataset = load(("width,mass\n" + "".join(rows)).replace(",", separator))
    assert (dataset.features, dataset.classes) == (("width", "mass"), classes)
    assert dataset.X.tolist() == X * 2


def test_a_class_at_the_left_of_aligned_whole_numbers_needs_no_heading(load):
    dataset = load("legs eyes\nfly 6 5\ncat 4 2\nfly 6 5\ncat 3 2\n", label="1")
    assert dataset.features == ("legs", "eyes")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_encodings(load, encoding):
    dataset = load(CLEAN.replace("width", "größe").replace("pear", "pêche").encode(encoding))
    assert (dataset.features[0], dataset.classes) == ("größe", ("fig", "pêche"))


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_an_accent_far_down_the_file(load, encoding):
    text = HEADER + BODY * 10_000 + "1,2,café\n"
    assert load(text.encode(encoding)).classes == ("café", "fig", "pear")


def test_aligned_names_and_labels_may_hold_spaces(load):
    dataset = load(
        "leaf width   mass   kind\n1.5    2   red oak\n2.5    3   elm\n3.5  4  red oak\n"
    )
    assert (dataset.features, dataset.classes) == (("leaf width", "mass"), ("elm", "red oak"))


@pytest.mark.parametrize(
    ("cells", "separator", "values"),
    [
        (["1,234", "2,5"], "\t", [1.234, 2.5]),
        (["1,234", "2,345"], ";", [1.234, 2.345]),
        (["1.234", "2,5"], ";", [1234, 2.5]),
        (["1.234", "2.345"], ";", [1.234, 2.345]),
        (["1,234", "2,345.5"], "\t", [1234, 2345.5]),
        (["1.234.567", "1\u00a0234,5"], ";", [1234567, 1234.5]),
        (["12%", "$5.50"], ",", [12, 5.5]),
    ],
)
def test_decimal_and_thousands_marks(load, cells, separator, values):
    text = "".join(
        f"{a}{separator}{b}\n" for a, b in zip(["v", *cells], ["class", "a", "b"], strict=True)
    )
    assert load(text).X.ravel().tolist() == values


def test_gaps_stay_and_unlabelled_rows_are_counted(saved):
    imported = load_dataset(saved(HEADER + ",1,fig\n?,NA,fig\n1,2,\n3,#N/A,pear\n4,5,?\n6,7,fig\n"))
    assert len(imported.dataset.unlabelled) == 2
    nan = np.nan
    labelled = imported.dataset.X[imported.dataset.y >= 0]
    np.testing.assert_array_equal(labelled, [[nan, 1], [nan, nan], [3, nan], [6, 7]])


@pytest.mark.parametrize(
    ("labels", "classes"),
    [
        ("+1 -1 1 -1", ("-1", "+1")),
        ("10 2 2 10", ("2", "10")),
        ("g10 g2 G2 g2", ("g2", "g10")),
        ("1.0 0.000e+00 1 0", ("0", "1")),
        ("1.1 1.10 01 1", ("01", "1", "1.1", "1.10")),
        ("NA EU None NA", ("EU", "NA", "None")),
        ("NA 0 1 1", ("0", "1")),
        ('"a" NA "b" "a"', ("a", "b", "NA")),
        ("- + - +", ("+", "-")),
    ],
)
def test_classes(load, labels, classes):
    text = "v,class\n" + "".join(f"{n}.5,{label}\n" for n, label in enumerate(labels.split()))
    assert load(text, label="class").classes == classes


def test_a_bare_na_among_quoted_text_is_a_gap(saved):
    imported = load_dataset(saved('"v","class"\n1.5,"a"\n2.5,"b"\n3.5,NA\n'))
    assert (imported.dataset.classes, len(imported.dataset.unlabelled)) == (("a", "b"), 1)


@pytest.mark.parametrize(
    "text",
    ["colour,v\n#f00,1.5\n#0f0,2.5\n#f00,3.5\n", "kind,v\nred,1.5\n#0f0,2.5\nred,3.5\n"],
)
def test_labels_may_start_like_comments(load, text):
    assert load(text).X.ravel().tolist() == [1.5, 2.5, 3.5]


@pytest.mark.parametrize(
    ("header", "label"),
    [("400,410,420,class", "1"), ("0,1,2,3", "1"), ("2019,2020,2021,area", "a")],
)
def test_names_may_be_numbers(load, header, label):
    dataset = load(header + "\n" + f"0.5,1.5,2.5,{label}\n3.5,1.5,0.5,{label}{label}\n" * 4)
    assert (len(dataset), dataset.features) == (8, tuple(header.split(",")[:3]))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CLEAN.replace("42", "oops"), "line 4, column “mass”: “oops” is not a number"),
        (BODY.replace("1.5,20", "oops,20"), "line 1, column “Column 1”: “oops”"),
        ("Title\n\n" + CLEAN.replace("20", "2_0"), "line 4, column “mass”: “2_0”"),
        (CLEAN.replace("42", "inf"), "line 4, column “mass”: “inf” is out of range"),
        (CLEAN.replace("42", "-1e101"), "line 4, column “mass”: “-1e101” is out of range"),
        (CLEAN.replace("42,", ""), "line 4 has 2 cells, but the table has 3 columns"),
        (CLEAN.replace("42,", "4,2,"), "line 4 has 4 cells, but the table has 3 columns"),
        (CLEAN.replace("20,fig", "20"), "line 2 has 2 cells"),
        (CLEAN.replace("42,", '42,"'), "line 4 has an unclosed quotation mark"),
        (HEADER + "1,5,2,5,fig\n3,5,1,5,pear\n", "line 2 has 5 cells, but the table has 3"),
        (HEADER + "1,5,2,fig\n1,5,1,pear\n", "line 2 has 4 cells, but the table has 3"),
        ("kind,v\nfig,1,5\npear,2,5\nfig,3,25\n", "line 2 has 3 cells, but the table has 2"),
        ("class,v\nfig,1,5.5\npear,2,5\nfig,3,2\n", "line 2 has 3 cells, but the table has 2"),
        ("v\tclass\n1,234\ta\n2,345\tb\n", "line 2, column “v”: “1,234” could be 1.234 or 1234"),
        ("a,class\nx,p\ny,q\n", "no column of numbers"),
        ("v,w,class\n1.5 cm,1,a\n2.5 cm,2,b\n", "line 2, column “v”: “1.5 cm” is not a number"),
        (CLEAN.replace("1.5,20", "x,y"), "line 2, column “width”: “x” is not a number"),
        (
            "v,class\n" + "1.5,0\n2.5,1\n" * 6 + "3.5,l\n",
            "line 14, column “class”: “l” is the only",
        ),
        (HEADER, "has no rows of data"),
        ("", "is empty"),
        (" \n\n", "is empty"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "neither text nor a dataset"),
    ],
)
def test_faults_are_named(load, text, message):
    with pytest.raises(FileError, match=message):
        load(text)


def test_a_stray_word_matters_only_in_a_column_in_use(load):
    assert load(CLEAN.replace("42", "oops"), features=["width"]).X.shape == (4, 1)


def test_a_class_named_like_a_summary_row_is_kept(load):
    text = "class,v\n" + "good,1.5\n" * 300 + "average,2.5\n" * 3 + "Mean,1.51\n"
    assert load(text).class_sizes().tolist() == [3, 300]


def test_a_missing_file(tmp_path):
    with pytest.raises(FileError, match=r"Cannot read nowhere\.csv"):
        read_table(tmp_path / "nowhere.csv")


def test_pasted_cells():
    table = parse_text("v\tv\t\tclass\r\n1,5\t2\t3\ta\r\n2,5\t\t4\tb\r\n", "Pasted")
    assert [column.name for column in table.columns] == ["v", "v (2)", "Column 3", "class"]
    assert [column.numeric for column in table.columns] == [True, True, True, False]
    assert (table.rows, table.sheets, table.sheet) == (2, (), None)
    assert table.preview(1) == [["1,5", "2", "3", "a"]]
    assert to_dataset(table, choose(table)).dataset.X[:, 0].tolist() == [1.5, 2.5]


@pytest.mark.parametrize("shape", [(30_000, 3), (5, 3000)])
def test_long_and_wide_files_agree_with_loadtxt(tmp_path, shape):
    rows = np.random.default_rng(0).normal(size=shape)
    rows[:, -1] = np.arange(len(rows)) % 2
    np.savetxt(tmp_path / "big.txt", rows)
    dataset = load_dataset(tmp_path / "big.txt").dataset
    assert np.array_equal(np.c_[dataset.X, dataset.y], np.loadtxt(tmp_path / "big.txt"))
    assert dataset.classes == ("0", "1")
