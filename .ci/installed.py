"""Checks an installed wheel, from a folder that holds no source."""

import os
import subprocess
import sys
from pathlib import Path

import boundarylab
from boundarylab.algorithms import KNN, Perceptron, decision_regions, separability

X, y = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 0, 0, 1]
assert Perceptron().fit(X, y).weights.tolist() == [3, 2, -4]
assert separability(X, y).separable
assert decision_regions(KNN().fit(X, y), (0, 1, 0, 1), (2, 2)).tolist() == [[0, 0], [0, 1]]
assert not any("PySide" in name for name in sys.modules)

command = Path(sys.executable).with_name("boundarylab")
Path("and.csv").write_text("a,b,class\n0,0,no\n0,1,no\n1,0,no\n1,1,yes\n")
subprocess.run([command, "figure", "and.csv", "-o", "and.pdf"], check=True)
assert Path("and.pdf").read_bytes().startswith(b"%PDF")

(lesson,) = Path(boundarylab.__path__[0]).glob("resources/lessons/12 *.blab")
subprocess.run([command, "figure", lesson, "-o", "slides.pdf"], check=True)

offscreen = {"QT_QPA_PLATFORM": "offscreen", "XDG_CONFIG_HOME": str(Path.cwd())}
try:
    subprocess.run([command, "and.csv"], env=os.environ | offscreen, capture_output=True, timeout=6)
except subprocess.TimeoutExpired as still_open:
    assert b"Traceback" not in (still_open.stderr or b""), still_open.stderr
    assert "and.csv" in Path("boundarylab/boundarylab.conf").read_text()  # among the recent files
else:
    sys.exit("The window did not stay open.")
print("The installed wheel works.")
