"""Categories, against pandas' indicators."""

import numpy as np
import pandas as pd
import pytest

from gui.api.inputs import data_from
from gui.core.document import edits
from gui.core.document.document import Document
from gui.core.document.scene import Scene
from gui.core.io import blab
from gui.core.io.datasets import load_dataset, write_dataset
from gui.core.io.second_file import with_test_file

RANDOM = np.random.default_rng(0)
FRAME = pd.DataFrame(
    {
        "pain": RANDOM.choice(["none", "dull", "=sharp, 'x'", None], 60),
        "age": RANDOM.normal(size=60),
        "smokes": RANDOM.random(60) < 0.5,
        "doors": RANDOM.choice(["2", "4", "more"], 60),
        "name": [f"person {n}" for n in range(60)],
        "class": RANDOM.choice(["ill", "well"], 60),
    }
)
WORDS = ["pain", "smokes", "doors"]
INDICATORS = pd.get_dummies(FRAME[["age", *WORDS]], prefix_sep=" = ", columns=WORDS, dtype=float)


@pytest.fixture
def data(tmp_path):
    FRAME.to_csv(tmp_path / "a.csv", index=False)
    return load_dataset(tmp_path / "a.csv").dataset


def test_each_level_is_an_indicator(data):
    assert data.features == tuple(INDICATORS.columns)
    assert np.array_equal(data.X, INDICATORS)
    assert [category.name for category in data.categories] == WORDS
    assert data.gaps() == FRAME.pain.isna().sum()


def test_a_data_frame_has_categories_too():
    with pytest.warns(UserWarning, match="“name”"):
        data = data_from(FRAME, label="class").dataset()
    assert [category.name for category in data.categories] == ["pain", "doors"]


@pytest.mark.parametrize("suffix", [".csv", ".xlsx", ".arff", ".npz", ".mat", ".blab"])
def test_they_survive_every_export(data, tmp_path, suffix):
    path = tmp_path / f"b{suffix}"
    if suffix == ".blab":
        blab.save_document(Document((Scene(data),)), path)
        back = blab.load_document(path).scene.dataset
    else:
        write_dataset(data, path)
        back = load_dataset(path).dataset
    assert (back.features, back.categories) == (data.features, data.categories)
    assert np.array_equal(back.X, data.X)


def test_a_spreadsheet_gets_the_words_back(data, tmp_path):
    write_dataset(data, tmp_path / "b.xlsx")
    back = pd.read_excel(tmp_path / "b.xlsx")
    assert back.pain.fillna("").tolist() == FRAME.pain.fillna("").tolist()


def test_an_edited_indicator_is_exported_as_the_number_that_it_is(data, tmp_path):
    edited = edits.set_value(Scene(data), 0, 1, 0.5).dataset
    write_dataset(edited, tmp_path / "b.csv")
    assert np.array_equal(load_dataset(tmp_path / "b.csv").dataset.X, edited.X)


def test_a_test_file_may_lack_levels_and_have_new_ones(data, tmp_path):
    test = FRAME[:9].assign(pain="dull", doors=["2"] * 8 + ["three"], age=RANDOM.normal(size=9))
    test[test.columns[::-1]].to_csv(tmp_path / "test.csv", index=False)
    joined = with_test_file(data, tmp_path / "test.csv").dataset
    both = pd.get_dummies(pd.concat([FRAME, test])[["age", *WORDS]], columns=WORDS, dtype=float)
    assert np.array_equal(joined.X, both)
