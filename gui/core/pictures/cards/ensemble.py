"""The single trees of a forest or of AdaBoost as small pictures, and their vote at the probe."""

import math
from collections.abc import Sequence
from functools import partial

import numpy as np

from algorithms.arrays import Extent, Floats
from algorithms.classifiers.forest import ForestRun
from algorithms.models.tree_adapter import TreeAdapter
from algorithms.regions.boundary import edge_pixels, trace_boundary
from algorithms.regions.grid import Grid, Image, image_type
from algorithms.trees.runs import EnsembleRun
from algorithms.trees.voting_tree import VotingTree
from gui.core.analysis.analysis import Analysis
from gui.core.analysis.region_image import RegionImage, in_data
from gui.core.document import edits

from ..layers.context import segments
from ..layers.splits import codes_at
from ..picture import Area, Lines, Mark, Markers, Regions, Symbol
from ..surface import corners
from ..text import (
    Rich,
    TextTable,
    class_name,
    column_titles,
    counted,
    number,
    percent,
    plain,
)
from .card import Card, CardAction, CardContext, diagram, threshold_note
from .probe import at_probe, probe_offers

_MOST_TILES = 30
_FEW_TILES = 12  # up to here, they are drawn larger
_MOST_EDGES = 12_000  # in pixels; longer boundaries are too slow to stroke
_MOST_CLASSES = 8  # in the tally


def is_ensemble(analysis: Analysis) -> bool:
    return isinstance(analysis.run, EnsembleRun)


def adds_a_tree(analysis: Analysis) -> bool:
    return analysis.step is not None and isinstance(analysis.run, ForestRun)


def ensemble_of(context: CardContext) -> tuple[TreeAdapter, EnsembleRun]:
    model, run = context.fitted.core, context.analysis.run
    assert isinstance(model, TreeAdapter) and isinstance(run, EnsembleRun)
    return model, run


def single_trees(context: CardContext) -> Card:
    """Draw a page of tiles, each one unit square, from the top left."""
    (model, run), is_stepping = ensemble_of(context), context.scene.step is not None
    first = max(model.step - 1, 0) // _MOST_TILES * _MOST_TILES if is_stepping else 0
    trees = model.members[first : first + _MOST_TILES]
    if not trees:
        return Card([plain("There is none yet.", "muted")])
    columns = 3 if run.length <= _FEW_TILES else 6
    count, rows = len(trees), math.ceil(len(trees) / columns)
    extent = 0.0, float(columns), float(-rows), 0.0
    x0, x1, y0, y1 = context.frame.extent
    shape = float(np.clip(context.frame.height / context.frame.width, 0.6, 1))
    frame = context.diagram_frame(extent, shape * rows / columns)
    origins = np.array([[it % columns, -1 - it // columns] for it in range(count)], float)
    tile = frame.shape[0] // rows, frame.shape[1] // columns
    marks = [*_mosaic(context, trees, tile, extent), *_blanks(count, rows, columns)]
    if context.analysis.step:
        square = origins[-1] + corners(0.03, 0.97, 0.03, 0.97)
        marks.append(Lines(square, "accent", 2.5))
    if context.probe is not None:
        within = (context.probe - [x0, y0]) / [x1 - x0, y1 - y0]
        codes = codes_at(context.fitted, context.probe[None])
        said = np.concatenate([tree.decide(codes) for tree in trees])
        classes, which = np.unique(model.classes[said], return_inverse=True)
        symbols = tuple(Symbol(c, 4, c) for c in classes.tolist())
        marks.append(Markers(origins + within.clip(0, 1), symbols, which))

    def jump(place: Floats) -> CardAction:
        index = int(np.abs(origins + 0.5 - place).max(axis=1).argmin())
        return CardAction("", partial(edits.go_to_step, step=first + index + 1))

    page = f"{run.step_name.capitalize()}s {first + 1:,} to {first + count:,} of {run.length:,}."
    sheet = [plain(page, "muted")] if count < model.step else []
    return Card(sheet, diagram(frame, marks), hint="Click one to see it on the canvas.", pick=jump)


def _mosaic(
    context: CardContext, trees: Sequence[VotingTree], tile: tuple[int, int], extent: Extent
) -> list[Mark]:
    """Return the regions of the trees side by side, as one image, and their boundaries."""
    (model, _), (height, width), rows = ensemble_of(context), tile, round(-extent[2])
    codes = codes_at(context.fitted, Grid.over(context.frame.extent, tile).centres())
    tiles = np.zeros((rows * round(extent[1]), height, width), image_type(model))
    for index, tree in enumerate(trees):
        tiles[index] = tree.decide(codes).reshape(tile)
    image: Image = np.block([list(row) for row in np.split(tiles, rows)[::-1]])
    if (boundary := trace_boundary(image, _MOST_EDGES * context.frame.pixel_ratio)) is None:
        return [Regions(RegionImage(image, model.classes, extent, None, edge_pixels(image)))]
    lines = in_data(boundary, extent, image.shape)
    regions = RegionImage(image, model.classes, extent, lines, None)
    return [Regions(regions, outlined=False), Lines(lines, "ink", 1)]


def _blanks(count: int, rows: int, columns: int) -> list[Mark]:
    """Return the paper that parts the tiles, and covers all but the first so many."""
    row, column = divmod(count, columns)
    unused = [[column, -row], [columns, -row], [columns, -rows - 1], [0, -rows - 1]]
    unused += [[0, -row - 1], [column, -row - 1]]
    ends = [[[x, 0], [x, -rows]] for x in range(1, columns)]
    ends += [[[0, -y], [columns, -y]] for y in range(1, rows)]
    gaps = segments(*np.array(ends, float).swapaxes(0, 1))
    return [Area(np.array(unused, float), "paper"), Lines(gaps, "paper", 5)]


def ensemble_vote(context: CardContext) -> Card:
    (model, run), probe = ensemble_of(context), context.probe
    is_weighted = not isinstance(run, ForestRun)
    rule = (
        "Each stump gives its α to one class, and the largest sum wins."
        if is_weighted
        else "Each tree gives its leaf's class shares, and the largest mean wins."
    )
    if probe is None or not model.members:
        return Card([plain(rule)], offers=probe_offers(context))
    codes, classes = codes_at(context.fitted, probe[None]), len(model.classes)
    said = np.concatenate([tree.decide(codes) for tree in model.members])
    votes = model.votes(context.fitted.features(probe[None]))[0]
    sums = np.bincount(said, [tree.weight for tree in model.members], classes)
    titles = ("", "Stumps", "Σ α") if is_weighted else ("", "Trees", "Mean share")
    rows = [column_titles(*titles)]
    for index in np.argsort(-votes, kind="stable")[:_MOST_CLASSES]:
        name = class_name(context.names, model.classes[index], most=14)
        value = number(sums[index] if is_weighted else votes[index])
        rows.append([name, plain(f"{np.sum(said == index):,}"), plain(value, bold=True)])
    sheet: list[Rich | TextTable] = [
        at_probe(context),
        TextTable(rows, "lrr"),
        plain(rule, "muted"),
        *threshold_note(context),
    ]
    if classes > _MOST_CLASSES:
        sheet.insert(2, plain(f"and {classes - _MOST_CLASSES} more", "muted"))
    return Card(sheet, offers=probe_offers(context))


def this_tree(context: CardContext) -> Card:
    model, run = ensemble_of(context)
    tree, points = model.members[-1], len(run.y)
    left_out = run.point_weights(model.step) == 0
    wrong, unseen = tree.decide(run.codes) != run.y, int(left_out.sum())
    together = int(run.errors[model.step - 1, 1])
    leaves = counted(len(tree.leaves), "leaf", "leaves")
    rows = [
        ("This tree, on all points", int(wrong.sum()), points),
        ("This tree, out of bag", int(wrong[left_out].sum()), unseen),
        (f"The vote of {model.step:,}, on all", together, points),
    ]
    table = [[plain(name), plain(percent(n, of), bold=True)] for name, n, of in rows if of]
    sheet: list[Rich | TextTable] = [
        plain(f"Tree {model.step:,} has {leaves}. ", "accent", True)
        + plain(
            f"Its bootstrap sample of {points:,} draws holds {counted(points - unseen, 'point')}, "
            f"and leaves {unseen:,} out of bag."
        ),
        TextTable([[(), plain("Errors", "muted")], *table], "lr"),
        plain("A point is larger the more often it was drawn; the dots are out of bag.", "muted"),
    ]
    return Card(sheet)
