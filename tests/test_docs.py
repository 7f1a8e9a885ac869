"""The manual's examples run, and its links lead somewhere."""

import json
import re
import shutil
import subprocess
import sys

from algorithms.catalogue import MODELS
from gui.cli.arguments import run
from gui.core.io.course import lessons
from tests import ROOT
from tests.gui.cli.test_subcommands import iris  # noqa: F401


def block(page, language):
    return re.search(f"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text("utf-8"), re.S)[1]


def test_the_python_example():
    names = {}
    exec(block("scripting.md", "python").replace("boundarylab.algorithms", "algorithms"), names)
    assert names["rows"].tolist() == [[3]]


def test_the_commands(iris):  # noqa: F811
    shutil.copy(lessons()["Convex hulls and separability"], "lesson.blab")
    for line in block("scripting.md", "sh").splitlines():
        assert run(line.split()[1:]) == 0, line


def test_every_model_and_parameter_is_defined():
    lines = (ROOT / "docs/definitions.md").read_text("utf-8").splitlines()
    for name, kind in MODELS.items():
        (row,) = (line for line in lines if line.startswith(f"| `{name}`"))
        assert all(f"`{parameter}" in row for parameter in kind.factory.parameters())


def test_a_new_classifier_is_one_file_and_one_line(iris, tmp_path):  # noqa: F811
    for folder in ("algorithms", "gui"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    shutil.copy(ROOT / "main.py", tmp_path)
    folder, page = tmp_path / "algorithms/classifiers", ROOT / "docs/architecture.md"
    (folder / "median.py").write_text(block("architecture.md", "python"))
    line, listed = re.search('`("median".*?)`', page.read_text("utf-8"))[1], folder / "__init__.py"
    listed.write_text(listed.read_text().replace("\n}", f"\n{line}\n}}", 1))
    command = [sys.executable, tmp_path / "main.py", "evaluate", "iris.csv", "--json"]
    done = subprocess.run([*command, "--classifier=median", "--set=p=1"], capture_output=True)
    found = json.loads(done.stdout)
    assert found["settings"] == {"p": 1} and found["train_errors"] < 0.2 * found["train_rows"]


def test_the_course_is_listed():
    listed = re.findall(r"^\d+\. (.*)", (ROOT / "docs/lecturing.md").read_text("utf-8"), re.M)
    assert listed == list(lessons())


def test_links():
    for page in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]:
        for target in re.findall(r"\]\(([^)#]+)", page.read_text("utf-8")):
            assert (page.parent / target).exists(), (page.name, target)
