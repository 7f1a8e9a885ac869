"""Whole commands, Python's start included, against the shortest script that does as much."""

import subprocess
import sys
import tempfile
from pathlib import Path

from gui.core.io.course import lessons
from gui.core.io.datasets import write_dataset
from tests import ROOT
from tests.benchmarks.commands import lopsided
from tests.benchmarks.timing import header, line, median

SIZES = (200, 2000, 20_000)
_MAIN = ROOT / "main.py"
_READ = """
import numpy as np
table = np.loadtxt("a.csv", str, delimiter=",", skiprows=1)
X, y = table[:, :-1].astype(float), np.unique(table[:, -1], return_inverse=True)[1]
"""
_KNN = "from sklearn.neighbors import KNeighborsClassifier as K\n"
_LDA = "from sklearn.discriminant_analysis import LinearDiscriminantAnalysis as L\n"
_DRAW = """
import matplotlib.pyplot as plt
from sklearn.inspection import DecisionBoundaryDisplay as D
D.from_estimator(K(5).fit(X[:, :2], y), X[:, :2], response_method="predict")
plt.scatter(*X.T[:2], c=y)
plt.savefig("b.pdf")
"""
CASES = {
    "info a.csv": "",
    "evaluate a.csv --set k=5": _KNN + "K(5).fit(X, y).score(X, y)",
    "evaluate a.csv --classifier fisher": _LDA + "L().fit(X, y).score(X, y)",
    "figure a.csv --set k=5 -o a.pdf": _KNN + _DRAW,
    "convert a.csv a.mat": "import scipy.io; scipy.io.savemat('b.mat', {'X': X, 'y': y})",
}


def seconds_of(folder, *arguments):
    command = [sys.executable, *arguments]
    return median(lambda: subprocess.run(command, cwd=folder, check=True, capture_output=True), 3)


def main(options):
    rows = {command: [] for command in CASES}
    with tempfile.TemporaryDirectory() as folder:
        for n in SIZES:
            write_dataset(lopsided(n, options.seed), Path(folder) / "a.csv")
            for command, script in CASES.items():
                ours = seconds_of(folder, _MAIN, *command.split())
                theirs = seconds_of(folder, "-c", _READ + script)
                rows[command].append(f"{ours:.2f} (**{ours / theirs:.1f}×**)")
        header("Seconds (times the script's)", *(f"{n:,} rows" for n in SIZES))
        for command, cells in rows.items():
            line(f"`{command}`", *cells)
        times = [
            seconds_of(folder, _MAIN, "figure", path, "-o", "s.pdf") for path in lessons().values()
        ]
        print(f"\nA lesson of the course as a PDF: {min(times):.1f} to {max(times):.1f} s.")
