"""The layers of the canvas. A new one is a file here, and an entry in this list."""

from . import (
    curve,
    disagreement,
    ensemble,
    fisher,
    gaussians,
    hulls,
    kernel,
    line,
    margins,
    points,
    principal,
    probe,
    proof,
    readouts,
    regions,
    resamples,
    shading,
    splits,
    step,
    table_checks,
    threshold,
    truth,
    unit,
    unlabelled,
    voronoi,
)
from .context import CanvasContext, Handle

# Those with a switch stand in the order of the side bar.
LAYERS = (
    *(regions.GROUND, regions.REGIONS, regions.BOUNDARY, points.MISTAKES, points.HIGHLIGHT),
    disagreement.DISAGREEMENT,
    unlabelled.UNLABELLED,
    *(gaussians.GAUSSIANS, gaussians.CLASS_MEANS),
    threshold.THRESHOLD,
    unit.UNIT,
    fisher.HISTOGRAMS,
    *(hulls.HULLS, line.WEIGHTS, line.DISTANCE, fisher.MEANS, shading.PROBABILITY),
    *(margins.MARGINS, margins.SLACK, kernel.KERNEL),
    *(splits.SPLITS, curve.CURVE, curve.RESIDUALS, truth.TRUTH),
    *(readouts.ACCURACY, readouts.LEGEND, readouts.CURSOR, resamples.RESAMPLED),
    *(voronoi.VORONOI, shading.VOTE_SHADING, shading.SCORE_SHADING),
    *(line.GEOMETRY, line.TO_SCALE, fisher.ELLIPSES),
    *(splits.NODE, splits.CUT, ensemble.NEWEST_TREE, ensemble.POINT_WEIGHTS),
    *(principal.PRINCIPAL, proof.PROOF, step.STEP, probe.NEIGHBOURS, probe.PROBE),
    *(table_checks.DOMINANCE, table_checks.CROSS_VALIDATION),
)
SWITCHES = {layer.id: layer for layer in LAYERS if layer.id}

__all__ = ["LAYERS", "SWITCHES", "CanvasContext", "Handle", "handles"]


def handles(context: CanvasContext) -> list[Handle]:
    shown = (it for it in reversed(LAYERS) if it.handles and it.is_shown(context.scene))
    return [handle for it in shown if it.handles for handle in it.handles(context)]
