import contextlib
import io
import random
import struct
import subprocess
import sys
import zipfile
import zlib

import numpy as np
import openpyxl
import pytest

from algorithms.progress import Cancelled, watching
from gui.core.document.dataset import UNLABELLED
from gui.core.io.datasets import WRITABLE, limits, load_dataset, read_table, write_dataset
from gui.core.io.disk import FileError
from tests import ROOT

SUFFIXES = [suffix for (suffix,) in WRITABLE.values()]
TEXTS = {
    ".svm": b"+1 1:0.5 3:2\n-1 2:1\n+1 1:2 2:-1 # note\n",
    ".json": b'[{"a": 1.5, "b": [2, null], "k": "p"},\n{"a": 3, "b": [4, 5], "k": "q"}]',
    ".xls": (ROOT / "tests/gui/core/io/datasets/shells.xls").read_bytes(),
    ".tab": b"a\tb\tk\nc\tc\tp q\n\t\tclass\n1\t2\tp\n3\t?\tq\n",
    ".txt": b'Title\n\n# note\n"a" "b" "k"\n"1" 1,5  2 p\n"2" 3,5  4 q\n"3" 1,5  4 q\n',
}
PIECES = [bytes([byte]) for byte in b",;\t \n\r\"'#%{}:?-.09\0\xff\\"] + [b"1e999", "²".encode()]


def damaged(data, pick):
    if data.startswith(b"PK") and pick.random() < 0.8:  # else only the checksum is ever tested
        packed = io.BytesIO()
        with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(packed, "w") as new:
            target = pick.choice(old.namelist())
            for name in old.namelist():
                new.writestr(
                    name, damaged(old.read(name), pick) if name == target else old.read(name)
                )
        return packed.getvalue()
    data = bytearray(data)
    for _ in range(pick.randint(1, 4)):
        at = pick.randrange(len(data) + 1)
        length = pick.choice([1, 1, 1, 1, 1, 0, 5, 50])
        data[at : at + length] = pick.choice([*PIECES, b"", *[pick.randbytes(1)] * 8])
    return bytes(data)


@pytest.mark.parametrize("suffix", [*SUFFIXES, *TEXTS])
def test_damaged_files_load_or_get_a_sentence(tmp_path, fruit, suffix, rounds=150):
    path = tmp_path / f"data{suffix}"
    if suffix not in TEXTS:
        write_dataset(fruit, path)
    whole = TEXTS.get(suffix) or path.read_bytes()
    for seed in range(rounds):
        path.write_bytes(damaged(whole, random.Random(seed)))
        try:
            dataset = load_dataset(path).dataset
        except FileError as error:
            assert "\n" not in str(error) and str(error).endswith("."), seed
        else:
            assert dataset.X.shape == (len(dataset), len(dataset.features)), seed
            assert not np.isinf(dataset.X).any(), seed
            assert set(dataset.y) <= {UNLABELLED, *range(len(dataset.classes))}, seed


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (lambda: "1,2\n" * 1_000_300, "1,000,000 rows"),
        (lambda: "1," * 500_000, "100,000 columns"),
        (lambda: "1 1:1\n0 99999999999999999999:1\n", "100,000 columns"),
        (lambda: "1 99999:1\n" * 600, "50,000,000 cells"),
        (lambda: "v,class\n" + "".join(f"1.5,c{n}\n" for n in range(65)), "64 classes"),
    ],
)
def test_limits(load, content, message):
    with pytest.raises(FileError, match=f"limit of {message}"):
        load(content())


def test_the_row_limit_is_exact(load, monkeypatch):
    monkeypatch.setattr(limits, "MAX_ROWS", 4)
    assert len(load("v,class\n" + "1.5,a\n\n" * 4)) == 4
    with pytest.raises(FileError, match="limit of 4 rows"):
        load("v,class\n" + "1.5,a\n" * 5)


def test_a_table_one_row_too_long_is_refused_before_it_is_parsed(load, monkeypatch):
    monkeypatch.setattr(limits, "MAX_ROWS", 300)
    table = "2024\n400,410,class\n" + "1.5,2.5,a\n" * 300
    assert len(load(table + "Total,450,\n// the end\n")) == 300
    monkeypatch.setattr("gui.core.io.datasets.layout.build_table", None)
    with pytest.raises(FileError, match="limit of 300 rows"):
        load(table + "1.5,2.5,a\n")


@pytest.mark.parametrize("member", [None, "X.npy", "xl/workbook.xml"])
def test_too_many_bytes(tmp_path, monkeypatch, member):
    monkeypatch.setattr(limits, "MAX_BYTES", 2**20)
    path = tmp_path / "big"
    path.write_bytes(bytes(2**21))
    if member:
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr(member, bytes(2**21))
    with pytest.raises(FileError, match="limit of 1 MB"):
        read_table(path)


def test_a_mat_file_that_unpacks_too_far(load):
    packed = zlib.compress(struct.pack("<II", 14, 2**30))
    with pytest.raises(FileError, match="limit of 512 MB"):
        load(b"MATLAB 5.0".ljust(124) + b"\0\1IM" + struct.pack("<II", 15, len(packed)) + packed)


def test_an_array_that_announces_too_many_cells(load):
    stream = io.BytesIO()
    header = {"shape": (10**6, 10**6), "fortran_order": False, "descr": "<f8"}
    np.lib.format.write_array_header_1_0(stream, header)
    with pytest.raises(FileError, match="limit of 50,000,000 cells"):
        load(stream.getvalue())


def test_a_far_cell_in_a_workbook(tmp_path):
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["XFD900000"] = 1
    book.save(tmp_path / "a.xlsx")
    with pytest.raises(FileError, match="limit of 50,000,000 cells"):
        read_table(tmp_path / "a.xlsx")


def cancel_at(call):
    calls = iter(range(call))

    def watcher(_):
        if next(calls, None) is None:
            raise Cancelled

    return watching(watcher)


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_cancelling_gets_through_and_keeps_the_old_file(tmp_path, fruit, suffix):
    path = tmp_path / f"data{suffix}"
    write_dataset(fruit, path)
    before = path.read_bytes()
    with cancel_at(0), pytest.raises(Cancelled):
        write_dataset(fruit, path)
    assert (path.read_bytes(), list(tmp_path.iterdir())) == (before, [path])
    with cancel_at(0), pytest.raises(Cancelled):
        read_table(path)
    for call in range(1, 40):  # never turned into a FileError, wherever it strikes
        with cancel_at(call), contextlib.suppress(Cancelled):
            write_dataset(fruit, path)
        with cancel_at(call), contextlib.suppress(Cancelled):
            load_dataset(path)


def test_progress_runs_to_the_end(saved):
    shares = []
    with watching(shares.append):
        read_table(saved("1.5,2.5,a\n" * 50_000))
    shares = [share for share in shares if share is not None]
    assert shares == sorted(shares) and len(set(shares)) > 10 and shares[-1] == 1


def test_importing_loads_no_heavy_library():
    code = "import sys, gui.core.io.datasets; print(*sys.modules)"
    root = ROOT
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=root, text=True).split()
    heavy = {"scipy", "chardet", "python_calamine", "xlsxwriter", "arff", "PySide6"}
    assert not heavy & set(loaded)
