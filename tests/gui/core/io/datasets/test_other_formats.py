import bz2
import gzip
import io
import json
import lzma
import pickle
import tarfile
import zipfile
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pytest
import sklearn.datasets
from scipy.io import savemat

import gui.api
from gui.core.document.dataset import Dataset
from gui.core.io.datasets import limits, load_dataset, read_table, write_dataset
from gui.core.io.disk import FileError

X = [[1.5, 10], [2.5, 20], [3.5, 30], [4.5, 40]]
LABELS = ["limpet", "limpet", "whelk", "whelk"]
FRAME = pd.DataFrame(X, columns=["shell", "foot"]).assign(species=LABELS)
CSV = FRAME.to_csv(index=False).encode()


@pytest.fixture
def check(load, labels_of):
    def check(content, features=("shell", "foot"), labels=LABELS, **options):
        dataset = load(content, **options)
        assert (dataset.X.tolist(), dataset.features, labels_of(dataset)) == (X, features, labels)

    return check


def zipped(files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


def xlsx(rows, *merges):
    book, stream = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    for merge in merges:
        book.active.merge_cells(merge)
    book.save(stream)
    return stream.getvalue()


def ods(rows):
    prefix = "urn:oasis:names:tc:opendocument:xmlns"
    spaces = " ".join(f'xmlns:{name}="{prefix}:{name}:1.0"' for name in ("office", "table", "text"))
    content = (
        f"<office:document-content {spaces}><office:body><office:spreadsheet><table:table "
        f'table:name="S">{rows}</table:table></office:spreadsheet></office:body>'
        "</office:document-content>"
    )
    kind = "application/vnd.oasis.opendocument.spreadsheet"
    return zipped({"mimetype": kind, "META-INF/manifest.xml": "<m/>", "content.xml": content})


def ods_row(*cells, repeated=1):
    start = f'<table:table-row table:number-rows-repeated="{repeated}">'
    return "".join([start, *cells, "</table:table-row>"])


def ods_cell(value, rows=1):
    kind = '"string"' if isinstance(value, str) else f'"float" office:value="{value}"'
    return (
        f'<table:table-cell table:number-rows-spanned="{rows}" office:value-type={kind}>'
        f"<text:p>{value}</text:p></table:table-cell>"
    )


def ods_gap(columns):
    return f'<table:table-cell table:number-columns-repeated="{columns}"/>'


def test_xls_with_a_title_and_merged_labels(check):
    check(Path(__file__).with_name("shells.xls").read_bytes(), ("größe", "foot"))


def test_ods_with_merged_labels_and_blank_rows_to_the_end(check):
    rows = [ods_row(ods_gap(9), repeated=2), ods_row(ods_gap(2), *map(ods_cell, FRAME.columns))]
    for at, values in enumerate(X):
        label = "<table:covered-table-cell/>" if at % 2 else ods_cell(LABELS[at], rows=2)
        rows.append(ods_row(ods_gap(2), *map(ods_cell, values), label, ods_gap(16_000)))
    check(ods("".join(rows) + ods_row(ods_gap(16_384), repeated=1_048_000)))


def test_a_far_cell_in_an_ods_file(load):
    far = ods_row(ods_gap(1), repeated=900_000) + ods_row(ods_gap(900), ods_cell(1))
    with pytest.raises(FileError, match="limit of 50,000,000 cells"):
        load(ods(ods_row(ods_cell(1)) + far))


BODY = [[label, *values] for label, values in zip(LABELS, X, strict=True)]


def test_merged_titles_and_footnotes_are_no_data(check):
    rows = [["Shore survey"], [], ["species", "shell", "foot"], *BODY, ["Measured in May"], []]
    check(xlsx(rows, "A1:C2", "A4:A5", "A6:A7", "A8:C9"))


def test_merged_headings(check):
    grouped = [["species", "size"], [None, "shell", "foot"], *BODY]
    check(xlsx(grouped, "A1:A2", "B1:C1"), ("size shell", "size foot"))
    check(xlsx([["species", "shell", "foot"], [None, "mm", "g"], *BODY], "A1:A2"))


@pytest.mark.parametrize("orient", ["records", "columns", "index", "split", "table"])
def test_json_as_pandas_writes_it(check, orient):
    check(FRAME.to_json(orient=orient, indent=2, index=None if orient != "table" else False))


def test_other_layouts_of_json(check):
    check(FRAME.to_json(orient="records", lines=True))
    check(json.dumps(FRAME.to_dict("list")))
    check(f"```json\n// shore survey\n{FRAME.to_json()}\n```")
    check(json.dumps({"name": "shore", "rows": FRAME.to_dict("records")}))
    check(json.dumps([list(FRAME.columns), *FRAME.to_numpy().tolist()]))
    check(json.dumps({"X": X, "y": LABELS}), ("x1", "x2"))
    nested = [{"size": {"shell": a}, "feet": [b], "label": label} for label, a, b in BODY]
    check(json.dumps(nested), ("size.shell", "feet.1"))


def test_json_records_are_matched_by_key(load):
    dataset = load('{"a": 1.5, "b": 2, "class": "p"}\n{"class": "q", "b": 3}\n')
    np.testing.assert_array_equal(dataset.X, [[1.5, 2], [np.nan, 3]])


def test_broken_json_names_the_line(load):
    with pytest.raises(FileError, match="line 2, character 7 is not valid JSON"):
        load('{"a": 1}\n{"a": }\n')


@pytest.mark.parametrize("module", [gzip, bz2, lzma])
def test_compressed_files(check, load, monkeypatch, module):
    check(module.compress(CSV))
    with pytest.raises(FileError, match="damaged"):
        load(module.compress(CSV)[:-12])
    monkeypatch.setattr(limits, "MAX_BYTES", 2**20)
    with pytest.raises(FileError, match="limit of 1 MB"):
        load(module.compress(bytes(2**21)))


def test_a_zip_of_one_table(check):
    check(zipped({"shore/": "", "shore/a.csv": CSV, "__MACOSX/shore/._a.csv": bytes(900)}))
    check(zipped({"a.xlsx": xlsx([["species", "shell", "foot"], *BODY])}), sheet="Sheet")


def test_a_zip_of_several_files_says_which_was_read(check, saved):
    other = CSV.replace(b"shell", b"length of the shell")
    packed = zipped({"README.txt": "Words. " * 99, "test.csv": other, "train.csv": CSV})
    check(packed)
    check(packed, ("length of the shell", "foot"), sheet="test.csv")
    notes = load_dataset(saved(packed, "a.zip")).notes
    assert "Read “train.csv” in a.zip, one of 3 files." in notes


@pytest.mark.parametrize("separator", [",", ", ", ";", "\t", " "])
def test_single_quotes(check, separator):
    labels = ["a, b", "a, b", "it's", "it's"]
    cells = ["'a, b'", "'a, b'", r"'it\'s'", "'it''s'"]
    rows = [['"shell"', "'foot'", "'class'"]]
    rows += [[f"'{a}'", str(b), cell] for (a, b), cell in zip(X, cells, strict=True)]
    check("\n".join(map(separator.join, rows)), labels=labels)


def test_apostrophes_are_no_quotes(check):
    content = CSV.replace(b"limpet", b"'80s").replace(b"whelk", b"\"say,'hi',now\"")
    check(content, labels=["'80s"] * 2 + ["say,'hi',now"] * 2)


def test_orange_prefixes(check):
    rows = [f"{a},{label},{a * a},{b},{'uv'[b % 20 > 0]}" for label, a, b in BODY]
    check("\n".join(["C#shell,cD#kin,i#area,foot,mS#species", *rows]))


@pytest.mark.parametrize("suffix", [".csv", ".xlsx"])
def test_names_that_look_like_markup_survive_an_export(tmp_path, suffix):
    y, test = np.array([0, 0, 1, 1]), np.zeros(4, bool)
    dataset = Dataset(np.array(X), y, test, ("m#a", "'b'"), ("'p'", "q"), "class")
    write_dataset(dataset, path := tmp_path / f"a{suffix}")
    found = load_dataset(path).dataset
    assert (found.features, found.classes) == (dataset.features, dataset.classes)


def test_matlab_4(check):
    savemat(stream := io.BytesIO(), {"X": np.array(X), "y": np.array(LABELS)}, format="4")
    check(stream.getvalue(), ("x1", "x2"))


@pytest.mark.parametrize("label", ["whelk", "50%", "'a % b'"])
def test_arff_with_comments(check, label):
    header = (
        "@relation r % {\n@attribute shell numeric% mm\n@attribute foot real % it's {g}\n"
        f"@attribute kin {{limpet, % flat\n {label}}} %{{a, b}}\n@data % here\n"
    )
    rows = "".join(f"{a},{b},{kin} % isn't, it\n% more\n" for kin, a, b in BODY)
    check(header + rows.replace("whelk", label), labels=LABELS[:2] + [label.strip("'")] * 2)


@pytest.mark.parametrize(("file", "name"), [("iris", "iris"), ("wine_data", "wine")])
def test_the_files_that_scikit_learn_ships(load, labels_of, file, name):
    content = (Path(sklearn.datasets.__file__).parent / "data" / f"{file}.csv").read_text("utf-8")
    dataset, expected = load(content), getattr(sklearn.datasets, f"load_{name}")()
    np.testing.assert_array_equal(dataset.X, expected.data)
    assert labels_of(dataset) == expected.target_names[expected.target].tolist()
    with pytest.raises(FileError, match="line 1 announces"):
        load("\n".join(content.splitlines()[:-1]))


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"PAR1\x15\x04", "Parquet.*CSV"),
        (gzip.compress(b"RDX3\nX\n\0\0\0\3"), "R data.*write.csv"),
        (lzma.compress(b"X\n\0\0\0\2\0\4"), "R data.*write.csv"),
        (b"$FL2@(#) IBM SPSS STATISTICS", "SPSS.*CSV"),
        (b"\x89HDF\r\n\x1a\n", "HDF5.*CSV"),
        (pickle.dumps(X), "pickle"),
        (b"\n<!DOCTYPE html>\n<html>", "web page"),
        (gzip.compress(tarfile.TarInfo("a.csv").tobuf()), "unpack it"),
        (zipped({"[Content_Types].xml": "", "word/document.xml": ""}), "save its table as"),
    ],
    ids=range(9),
)
def test_other_formats_are_named(load, content, words):
    with pytest.raises(FileError, match=words):
        load(content)


@pytest.mark.parametrize(
    ("encoding", "title", "words"),
    [
        ("cp1250", "Windows-1250", "długość szerokość gatunek dąb świerk"),
        ("cp1251", "Windows-1251", "высота ширина порода ель липа"),
        ("cp1253", "Windows-1253", "ύψος πλάτος είδος μήλο αχλάδι"),
        ("gb18030", "GB18030", "长度 宽度 类别 苹果 梨"),
        ("cp932", "Shift JIS", "長さ 幅 種類 りんご なし"),
        ("cp949", "Korean", "길이 너비 종류 사과 배"),
    ],
)
def test_code_pages_are_detected_and_named(check, saved, encoding, title, words):
    *header, first, second = words.split()
    labels = [first, first, second, second]
    text = FRAME.assign(species=labels).to_csv(index=False, header=header)
    check(text.encode(encoding), tuple(header[:2]), labels)
    assert title in load_dataset(saved(text.encode(encoding))).notes[0]
    assert read_table(saved(text)).notes == ()


def test_the_encoding_can_be_given(saved):
    path = saved(CSV.decode().replace("whelk", "трубач").encode("koi8-r"))
    with pytest.warns(UserWarning, match="KOI8-R"):
        assert gui.api.read(path, test=path, encoding="KOI8_R").classes == ["limpet", "трубач"]
    for encoding, words in [("utf8", "not text in"), ("hex", "no encoding"), ("?", "no encoding")]:
        with pytest.raises(FileError, match=words):
            read_table(path, encoding=encoding)
