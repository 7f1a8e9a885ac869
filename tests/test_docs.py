"""The manual's examples run, and its links lead somewhere."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from algorithms.catalogue import MODELS
from gui.cli.arguments import run
from gui.core.io.course import lessons
from tests import ROOT
from tests.gui.cli.test_subcommands import iris  # noqa: F401


def block(page, language, number=0):
    text = (ROOT / "docs" / page).read_text("utf-8")
    return re.findall(f"```{language}\n(.*?)```", text, re.S)[number]


def test_the_python_example():
    names = {}
    exec(block("scripting.md", "python", 1).replace("boundarylab.algorithms", "algorithms"), names)
    assert names["rows"].tolist() == [[3]]


def test_the_plotting_example(iris):  # noqa: F811
    code = block("scripting.md", "python").replace("boundarylab", "gui.api")
    code += "import sys; assert not any('PySide' in name for name in sys.modules)"
    environment = os.environ | {"PYTHONPATH": str(ROOT), "MPLBACKEND": "agg"}
    subprocess.run([sys.executable, "-c", code], env=environment, check=True)
    assert Path("svc.png").read_bytes().startswith(b"\x89PNG")


def test_the_commands(iris):  # noqa: F811
    shutil.copy(lessons()["Convex hulls and separability"], "lesson.blab")
    for line in block("scripting.md", "sh").splitlines():
        assert run(line.split()[1:]) == 0, line


def test_every_model_and_parameter_is_defined():
    lines = (ROOT / "docs/definitions.md").read_text("utf-8").splitlines()
    for name, kind in MODELS.items():
        (row,) = (line for line in lines if line.startswith(f"| `{name}`"))
        assert all(f"`{parameter}" in row for parameter in kind.factory.parameters())


_USE_BOTH = """
import pathlib
from PIL import Image
from PySide6.QtWidgets import QApplication
from gui.app import prepare
from gui.cli.arguments import run
from gui.core.io.blab import load_document, save_document
from gui.core.pictures.layers.shading import SCORE_SHADING
from tests.driver import Driver, dataset, scene_of
from tests.samples import overlapping

prepare(app := QApplication([]))
user, crashes, path = Driver(), [], pathlib.Path("a.blab")
user.session.crashed.connect(crashes.append)
user.load(SCORE_SHADING.switched(scene_of(dataset(*overlapping(60)), "prototypes"), True))
assert user.window.timeline.isVisible() and user.session.analysis.run.length == 8
result = user.session.analysis.region_image
assert len(set(result.shades.ravel())) > 3
user.keys(".", ".")
assert "Keep point" in user.explanation and len(user.session.analysis.model.points) == 4
assert (user.session.analysis.region_image.image != result.image).any()
user.push(user.panel.views["errors"].fold)
assert user.panel.cards["errors"].picture
user.push(user.panel.views["counter"].offers["One more"])
save_document(user.session.document, path)
user.load(load_document(path).scene)
assert "1 so far" in user.explanation
user.keys("End", "F6")
assert "Least at most =" in user.explanation and not crashes
assert run(["figure", "a.blab", "--set=most=3", "--width=300", "-o", "a.gif"]) == 0
assert Image.open("a.gif").n_frames == 5
user.close()
"""


def test_a_new_model_and_a_new_card_are_each_one_file_and_one_list(tmp_path):
    for folder in ("algorithms", "gui", "tests"):
        shutil.copytree(ROOT / folder, tmp_path / folder, copy_function=shutil.copyfile)
    page = (ROOT / "docs/architecture.md").read_text("utf-8")
    additions = [
        ("algorithms/classifiers/__init__.py", "prototypes", ""),
        ("gui/core/pictures/cards/catalogue.py", "counter", "from .counter import COUNTER\n"),
    ]
    for number, (path, name, imports) in enumerate(additions):
        line, listed = re.search(f'`("{name}": .*?)`', page)[1], tmp_path / path
        listed.with_stem(name).write_text(block("architecture.md", "python", number), "utf-8")
        text = listed.read_text("utf-8").replace("\n}", f"\n{line}\n}}", 1)
        listed.write_text(imports + text, "utf-8")
    home = {"XDG_CONFIG_HOME": str(tmp_path), "XDG_DATA_HOME": str(tmp_path)}
    command = [sys.executable, "-c", _USE_BOTH]
    done = subprocess.run(command, cwd=tmp_path, env=os.environ | home, capture_output=True)
    assert done.returncode == 0, done.stderr.decode()


def test_the_course_is_listed():
    listed = re.findall(r"^\d+\. (.*)", (ROOT / "docs/lecturing.md").read_text("utf-8"), re.M)
    assert listed == list(lessons())


def test_links():
    for page in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]:
        for target in re.findall(r"\]\(([^)#]+)", page.read_text("utf-8")):
            assert (page.parent / target).exists(), (page.name, target)
