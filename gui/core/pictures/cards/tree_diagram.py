"""A decision tree as a diagram, and the probe's path through it."""

from collections.abc import Iterator
from functools import partial
from itertools import pairwise

import numpy as np

from algorithms.arrays import Floats
from algorithms.trees.voting_tree import VotingTree
from gui.core.document import edits
from gui.core.document.scene import Scene

from ..layers.context import segments
from ..layers.splits import ChosenNode, axis_name, leaf_at, node_in_focus, rule_of, tree_of
from ..picture import Label, Lines, Mark, Markers, Symbol
from ..text import Rich, TextTable, class_name, maths, number, plain, vector
from .card import Card, CardAction, CardContext, diagram, threshold_note
from .probe import probe_offers

_LEVEL, _TOP, _LEAF_WIDTH, _LABEL_WIDTH = 46, 12, 16, 70  # pixels
_LINES = 0, -16, 16  # a label that has no room on its level moves up or down
_MOST_LEVELS = 6
_FEW_LEAVES = 5  # up to here, there is room for full-size labels
_SHORT_NAME = 3  # letters; a longer one is replaced by x₁ or x₂


def tree_diagram(context: CardContext) -> Card:
    (model, tree), focus = tree_of(context), node_in_focus(context)
    whole = model.at_step(model.run.length).members[0]  # so that nodes stay put while it grows
    pointed = context.cursor if context.probe is None else context.probe
    path = [] if pointed is None else tree.path_to(leaf_at(context, pointed))
    target = focus if focus is not None or context.probe is None else path[-1]
    levels = _levels_in_sight(whole, target or 0, int(context.width // _LEAF_WIDTH))
    layout = _layout(whole, levels, context.width)
    places = {node: at for node, at in layout.items() if tree.leaf_over[node] == node}
    height = _TOP + _LEVEL * (len(levels) - 1) + 40
    frame = context.diagram_frame((0, context.width, -height, 0), height / context.width)

    def turns_to(place: Floats) -> tuple[bool, ...]:
        node = min(places, key=lambda node: float(np.hypot(*(places[node] - place))))
        return tuple(b == tree.children(a)[1] for a, b in pairwise(tree.path_to(node)))

    def choose(place: Floats) -> CardAction:
        choice = {"path": turns_to(place), "step": context.scene.step, "pointed": None}
        return CardAction("", partial(edits.set_state, kind=ChosenNode, **choice))

    def point(scene: Scene, place: Floats | None) -> Scene:
        turns = None if place is None else turns_to(place)
        return edits.set_state(scene, ChosenNode, pointed=turns)

    sheet = [plain("Yes goes left. Leaves show their size.", "muted")]
    if not _has_short_names(context):
        names = (maths(f"x_{it + 1}") + plain(f" is {axis_name(context, it)}.  ") for it in (0, 1))
        sheet.append(sum(names, ()))
    hint = "Click a node, or point at the canvas."
    if len(layout) < whole.nodes.node_count:
        sheet.append(plain(f"Part of a tree of depth {whole.nodes.max_depth}.", "muted"))
        hint += " Click ⋯ for more."
    offers = []
    if context.scene.state(ChosenNode).path is not None:
        forget = partial(edits.set_state, kind=ChosenNode, path=None, step=None)
        offers.append(CardAction("Clear the choice", forget))
    scale = 1.0 if len(whole.leaves) <= _FEW_LEAVES else 0.8
    marks = [*_edges(tree, places, path), *_nodes(context, places, path, focus, scale)]
    return Card(sheet, diagram(frame, marks), offers, hint, choose, drags=False, point=point)


def _levels_in_sight(tree: VotingTree, target: int, most_leaves: int) -> list[list[int]]:
    """Return the levels that fit, from the highest node that leaves the target's split in sight."""
    for top in tree.path_to(target):
        levels, ends = [[top]], 1
        while below := [child for node in levels[-1] for child in tree.children(node)]:
            ends += len(below) // 2
            if len(levels) > 1 and (ends > most_leaves or len(levels) > _MOST_LEVELS):
                break
            levels.append(below)
        if any(max(tree.children(target), default=target) in level for level in levels):
            break
    return levels


def _layout(tree: VotingTree, levels: list[list[int]], width: float) -> dict[int, Floats]:
    """Return each node's place: the ends evenly spaced, and a parent between its children."""
    parents = {node for level in levels[:-1] for node in level if tree.children(node)}
    ends = sorted({node for level in levels for node in level} - parents)
    across = {node: (index + 0.5) * width / len(ends) for index, node in enumerate(ends)}
    places = {}
    for depth, level in reversed(list(enumerate(levels))):
        taken = dict.fromkeys(_LINES, -np.inf)  # the place of the last label on each line
        for node in level:
            down = _TOP + _LEVEL * depth
            if node not in parents:
                down += 14
            else:
                across[node] = float(np.mean([across[it] for it in tree.children(node)]))
                middle = np.clip(across[node], _LABEL_WIDTH / 2, width - _LABEL_WIDTH / 2)
                free = (line for line in _LINES if middle - taken[line] >= _LABEL_WIDTH)
                line = next(free, _LINES[-1])
                taken[line] = middle
                down += line
            places[node] = np.array([across[node], -down])
    return places


def _edges(tree: VotingTree, places: dict[int, Floats], path: list[int]) -> Iterator[Mark]:
    pairs = [(places[a], places[b]) for a in places for b in tree.children(a) if b in places]
    if pairs:
        starts, ends = np.swapaxes(pairs, 0, 1)
        yield Lines(segments(starts, ends), "muted", 1.2)
    if taken := [places[node] for node in path if node in places]:
        yield Lines(np.array(taken), "accent", 3.5)


def _nodes(
    context: CardContext,
    places: dict[int, Floats],
    path: list[int],
    focus: int | None,
    scale: float,
) -> Iterator[Mark]:
    (model, tree), leaves = tree_of(context), []
    for node, place in places.items():
        children, is_focus = tree.children(node), node == focus
        if not children:
            leaves.append(node)
            size = plain(f"{tree.nodes.n_node_samples[node]:,}", "muted", scale=0.9 * scale)
            yield Label(place, size, offset=(0, 16))
        elif children[0] in places:
            yield Label(place, _question(context, node, is_focus, scale), boxed=True)
        else:
            yield Label(place, plain("⋯", bold=True))
    if (top := min(places)) != 0:
        yield Label(places[top], plain("⋯", bold=True), offset=(-_LABEL_WIDTH / 2 - 14, 0))
    if leaves:
        classes, which = np.unique(tree.votes[leaves].argmax(axis=1), return_inverse=True)
        symbols = tuple(Symbol(c, 5.5, c) for c in model.classes[classes].tolist())
        yield Markers(np.array([places[node] for node in leaves]), symbols, which)
    if ringed := [places[node] for node in leaves if node == focus or node in path]:
        yield Markers(np.array(ringed), (Symbol("accent", 9.5, hollow=True, line=2.4),))


def _has_short_names(context: CardContext) -> bool:
    return max(map(len, context.analysis.scene.axis_names)) <= _SHORT_NAME


def _question(context: CardContext, node: int, is_focus: bool, scale: float) -> Rich:
    axis, threshold = rule_of(context, tree_of(context)[1], node)
    name = axis_name(context, axis) if _has_short_names(context) else ("x₁", "x₂")[axis]
    words = f"{name} ≤ {number(threshold, context.digits)}"
    return plain(words, "accent" if is_focus else "ink", is_focus, scale)


def probe_path(context: CardContext) -> Card:
    (model, tree), probe = tree_of(context), context.probe
    if probe is None:
        words = plain("A point answers one question after another, down to a leaf.")
        return Card([words], None, probe_offers(context))
    path, rows = tree.path_to(leaf_at(context, probe)), []
    for node, child in pairwise(path):
        axis, threshold = rule_of(context, tree, node)
        is_yes = child == tree.children(node)[0]
        value, limit = (number(it, context.digits + 1) for it in (probe[axis], threshold))
        question = f"{axis_name(context, axis)} = {value} ≤ {limit}?"
        rows.append([plain(question), plain("yes" if is_yes else "no", "accent", True)])
    counts = tree.counts(path[-1])
    winner = class_name(context.names, model.classes[counts.argmax()], True)
    share = f"{counts.max():,.0f} / {counts.sum():,.0f} = {number(counts.max() / counts.sum())}"
    sheet: list[Rich | TextTable] = [
        plain(f"At {vector(probe, context.digits)}:"),
        *([TextTable(rows, "ll")] if rows else []),
        winner + plain(f" has {share} of the leaf's points."),
        *threshold_note(context),
    ]
    return Card(sheet, offers=probe_offers(context))
