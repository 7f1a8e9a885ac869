"""Checks an installed wheel, from a folder that holds no source but a student's own modules."""

import os
import pkgutil
import subprocess
import sys
from functools import partial
from importlib import import_module
from pathlib import Path

DECOYS = ("gui", "algorithms", "resources")
for decoy in DECOYS:
    Path(f"{decoy}.py").write_text(f"raise SystemExit('The decoy {decoy}.py was imported.')\n")
assert Path(sys.path[0]).samefile("."), "The decoys would be out of reach."
PATH = list(sys.path)


def check_mathematics():
    from boundarylab.algorithms import KNN, Perceptron, decision_regions, separability

    X, y = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 0, 0, 1]
    assert Perceptron().fit(X, y).weights.tolist() == [3, 2, -4]
    assert separability(X, y).separable
    assert decision_regions(KNN().fit(X, y), (0, 1, 0, 1), (2, 2)).tolist() == [[0, 0], [0, 1]]
    assert not any("PySide" in name for name in sys.modules)


def check_reading_and_plotting():
    import boundarylab

    assert "matplotlib" not in sys.modules
    from matplotlib.figure import Figure

    Path("two.csv").write_text("a,b,class\n0,0,no\n1,0,yes\n")
    data = boundarylab.read("two.csv")
    ax = boundarylab.plot(data.X, data.y, ax=Figure().subplots())
    ax.figure.savefig("two.png")
    assert ax.images[0].get_array()[0, [0, -1]].tolist() == [0, 1]
    assert not any("PySide" in name for name in sys.modules)


def check_resources():
    from boundarylab.gui.core.analysis.examples import EXAMPLES, with_example
    from boundarylab.gui.core.document.document import Scene
    from boundarylab.gui.core.io import manual
    from boundarylab.gui.core.io.course import lessons
    from boundarylab.gui.workflows.user_files import TEMPLATES

    assert lessons() and TEMPLATES
    assert all(map(manual.sections, manual.pages())) and any(manual.FOLDER.glob("images/*.png"))
    for name in EXAMPLES:
        assert len(with_example(Scene(), name).dataset), name


def check_child_process():
    from boundarylab.algorithms.progress import watching
    from boundarylab.algorithms.stoppable import QUICK, stoppable
    from boundarylab.gui.core.io.datasets import parse_text

    in_child = partial(stoppable, cost=2 * QUICK)
    with watching(lambda done: None):
        assert in_child(os.getpid) != os.getpid()
        assert in_child(partial(parse_text, "a,class\n1,no\n2,yes\n", "text")).rows == 2
        modules = in_child(partial(eval, "list(__import__('sys').modules)"))
        assert in_child(partial(eval, "__import__('sys').path")) == PATH
    assert "boundarylab.gui.core.io.datasets" in modules
    assert not outside_the_package(modules)


def check_commands():
    from boundarylab.gui.core.io.course import lessons

    command = [Path(sys.executable).with_name("boundarylab")]
    module = [sys.executable, "-m", "boundarylab"]
    Path("and.csv").write_text("a,b,class\n0,0,no\n0,1,no\n1,0,no\n1,1,yes\n")
    lesson = lessons()["Convex hulls and separability"]
    for launcher, file, pdf in ((command, "and.csv", "and.pdf"), (module, lesson, "slides.pdf")):
        subprocess.run([*launcher, "figure", file, "-o", pdf], check=True)
        assert Path(pdf).read_bytes().startswith(b"%PDF")

    environment = os.environ | {
        "QT_QPA_PLATFORM": "offscreen",
        "XDG_CONFIG_HOME": str(Path("settings").resolve()),
        "XDG_DATA_HOME": str(Path("data").resolve()),
        "PYTHONPATH": str(Path.cwd()),  # the decoys then come before everything installed
    }
    try:
        subprocess.run([*command, "and.csv"], env=environment, capture_output=True, timeout=10)
    except subprocess.TimeoutExpired as still_open:
        assert b"Traceback" not in (still_open.stderr or b""), still_open.stderr
        recent_files = Path("settings/boundarylab/boundarylab.conf").read_text()
        assert "and.csv" in recent_files
    else:
        sys.exit("The window did not stay open.")


def check_one_import_name():
    import boundarylab
    from boundarylab.__main__ import main

    assert boundarylab.__file__, "It must be a package with an __init__.py."
    for module in pkgutil.walk_packages(boundarylab.__path__, "boundarylab."):
        import_module(module.name)
    sys.argv[1:] = ["info", "and.csv"]
    assert main() == 0
    assert "boundarylab.gui.window" in sys.modules
    assert not outside_the_package(sys.modules)
    assert sys.path == PATH


def outside_the_package(modules):
    return [name for name in modules if name.partition(".")[0] in DECOYS]


check_mathematics()
check_reading_and_plotting()
check_resources()
check_child_process()
check_commands()
check_one_import_name()
print("The installed wheel works.")
