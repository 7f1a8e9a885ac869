"""`decision_regions` from scratch, fit included, against scikit-learn on the same pixels."""

from sklearn.neighbors import KNeighborsClassifier

from algorithms import KNN, decision_regions
from algorithms.regions.grid import Grid
from tests.benchmarks.timing import header, line, median, seconds
from tests.samples import KINDS

EXTENT, SHAPE = (-5, 5, -3.75, 3.75), (768, 1024)


def cell(k, X, y, pixels):
    ours = median(lambda: decision_regions(KNN(k).fit(X, y), EXTENT, SHAPE), 7)
    theirs = seconds(lambda: KNeighborsClassifier(k).fit(X, y).predict(pixels))
    return f"{ours * 1000:.1f} (**{theirs / ours:.0f}×**)"


def main(options):
    grid = Grid.over(EXTENT, SHAPE)
    pixels = grid.centres()
    header("ms (times sooner)", "Points", *KINDS)
    for classes, k in ((2, 1), (2, 15), (5, 4)):
        for n in (200, 20_000):
            cells = [cell(k, *make(n, classes, options.seed), pixels) for make in KINDS.values()]
            line(f"{classes} classes, k = {k}", f"{n:,}", *cells)
