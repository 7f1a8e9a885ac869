"""Drawn points, whose features are x₁ and x₂, beside their exports, which have x1 and x2."""

import json
from pathlib import Path

import pytest

from gui.cli.arguments import run
from gui.core.document.document import Document
from gui.core.io.blab import save_document
from tests.driver import dataset, scene_of


@pytest.fixture
def ask(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    scene = scene_of(dataset([[0.5, 9], [9, 0.5]], [0, 1]))
    save_document(Document((scene,)), Path("drawn.blab"))
    assert run(["convert", "drawn.blab", "drawn.csv"]) == 0

    def answer(command):
        capsys.readouterr()
        assert run([*command.split(), "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    return answer


def test_either_spelling_finds_a_feature_and_each_file_keeps_its_own(ask):
    assert ask("info drawn.csv --features x₂,x1")["features"] == ["x2", "x1"]
    assert ask("info drawn.blab --features x2,x₁")["features"] == ["x₂", "x₁"]


@pytest.mark.parametrize("training", ["drawn.blab", "drawn.csv"])
@pytest.mark.parametrize("header", ["x2,other,x1", "x₂,other,x₁"])
def test_test_rows_are_matched_by_name(ask, training, header):
    Path("test.csv").write_text(f"{header},class\n9,3,0.5,Class 1\n0.5,3,9,Class 2\n", "utf-8")
    facts = ask(f"evaluate {training} --test test.csv")
    assert (facts["test_rows"], facts["test_errors"]) == (2, 0)


def test_a_model_has_the_names_of_the_exported_data(ask):
    ask("evaluate drawn.blab --model model.json")
    assert json.loads(Path("model.json").read_bytes())["features"] == ["x1", "x2"]
