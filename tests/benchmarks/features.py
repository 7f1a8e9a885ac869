"""Many features: PCA and kNN against scikit-learn, and the memory that wide data takes."""

import subprocess
import sys

import numpy as np
from sklearn import decomposition
from sklearn.neighbors import KNeighborsClassifier

from algorithms import KNN, PCA
from tests.benchmarks.timing import header, line, median

_WIDE = """
import resource, numpy as np
from algorithms import KNN, LDA, PCA, Fisher
X, y = np.random.default_rng(0).normal(size=(80, 20_000)), np.arange(80) % 2
PCA(10).fit(X).transform(X), LDA(2).fit(X, y).transform(X)
Fisher().fit(X, y).predict(X), KNN(5).fit(X, y).predict(X)
print(next(row for row in open("/proc/self/status") if "VmHWM" in row).split()[1])
"""


def data(n, d, seed):
    """A few strong directions over noise, as real tables have."""
    random = np.random.default_rng(seed)
    hidden = random.normal(size=(n, 8))
    return hidden @ np.random.default_rng(0).normal(size=(8, d)) + random.normal(
        size=(n, d)
    ), hidden[:, 0] > 0


def compare(title, ours, theirs):
    a, b = median(ours, 7), median(theirs, 7)
    line(title, f"{a * 1000:.1f}", f"{b * 1000:.1f}", f"**{b / a:.1f}×**")


def pca(n, d, seed):
    X = data(n, d, seed)[0]
    compare(f"PCA, {n:,} × {d:,}", lambda: PCA(10).fit(X), lambda: decomposition.PCA(10).fit(X))


def knn(n, d, queries, seed):
    (X, y), Q = data(n, d, seed), data(queries, d, seed + 1)[0]
    ours, theirs = KNN(5).fit(X, y), KNeighborsClassifier(5, algorithm="brute").fit(X, y)
    compare(
        f"5-NN, {queries:,} queries of {n:,} × {d:,}",
        lambda: ours.predict(Q),
        lambda: theirs.predict(Q),
    )


def main(options):
    header("Work", "ms", "scikit-learn", "Times sooner")
    for shape in ((80, 20_000), (1797, 64), (100_000, 50)):
        pca(*shape, options.seed)
    for shape in ((1797, 64, 1797), (20_000, 64, 2000), (500, 2000, 500), (5000, 2000, 1000)):
        knn(*shape, options.seed)
    peak = subprocess.run([sys.executable, "-c", _WIDE], capture_output=True, check=True).stdout
    print(f"\nPCA, LDA, Fisher and kNN on 80 × 20,000: {int(peak) / 1000:.0f} MB at the peak.")
