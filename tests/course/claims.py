"""Each number and verdict in the course's captions, worked out afresh: by lesson and scene."""

import numpy as np

from algorithms.geometry.cover import cover_fraction, separable_labellings
from gui.core.analysis.dimensions import NOISE_FEATURES
from gui.core.analysis.reduction import reduced
from gui.core.document.matrix import MatrixStudy
from gui.core.pictures.cards.cover import Cover
from gui.core.pictures.layers.truth import bayes_error_of
from gui.core.pictures.text import vector

from .facts import n, when

CLAIMS = {
    "Classifiers, regions and accuracy": {
        "Accuracy": lambda s: [f"{s.wrong()} of {s.count()}", f"{s.accuracy()}"],
        "Other rules, other regions": lambda s: [
            f"misses {s.pane(0).wrong()}",
            when(s.pane(1).wrong() == 0, "misses none"),
        ],
        "Accuracy can mislead": lambda s: [
            when(not s.analysis.predicted.any(), "everyone healthy"),
            f"{s.accuracy()}",
            f"misses all {s.wrong()}",
        ],
    },
    "Nearest neighbours": {
        "Copy the nearest point": lambda s: [
            when(s.at_probe == "Triangles", "Its nearest point is a triangle")
        ],
        "Let several vote": lambda s: [
            f"$k = {s.model.k}$",
            f"{s.votes[0]:g} to {s.votes[1]:g}",
            when(s.having(k=1).at_probe == "Triangles", "the nearest is a triangle"),
        ],
        "How clear is the vote?": lambda s: [f"{s.model.k} neighbours"],
        "Distance is a choice": lambda s: [
            f"{s.pane(0).accuracy('Test')}",
            f"{s.pane(1).accuracy('Test')}",
        ],
    },
    "Training error, test error and k": {
        "A perfect score": lambda s: [f"{s.count()} points", when(s.wrong() == 0, "None")],
        "Points it has not seen": lambda s: [
            f"{s.count('Test')} hollow points",
            f"{s.accuracy('Test')}",
        ],
        "A larger vote": lambda s: [
            f"$k = {s.pane(1).model.k}$",
            when(s.pane(1).wrong() > s.pane(0).wrong(), "falls"),
            f"{s.pane(1).accuracy()}",
            when(s.pane(1).wrong("Test") < s.pane(0).wrong("Test"), "rises"),
            f"{s.pane(1).accuracy('Test')}",
        ],
        "The error curve": lambda s: [
            when(s.curve[1].training[-1] == 0, "sinks to zero"),
            when(s.curve[1].held_out[-1] > s.curve[1].held_out.min(), "turns up again"),
            f"$k = {s.curve[0][s.curve[1].best[0]]}$",
        ],
    },
    "Overfitting a polynomial": {
        "Too stiff": lambda s: [f"{s.count()} points", f"{n(s.rms())}"],
        "About right": lambda s: [f"degree {s.model.degree}", f"{n(s.rms())}"],
        "Too supple": lambda s: [
            f"Degree {s.model.degree}",
            f"{s.model.degree + 1} coefficients",
            f"{s.count()} points",
            when(s.rms() == 0, "passes through them all"),
            f"{n(s.rms('Test'))}",
            f"{n(s.having(degree=3).rms('Test'))} for degree 3",
        ],
        "Choosing the degree": lambda s: [
            when(np.all(np.diff(s.curve[1].training) < 1e-9), "never rises"),
            f"degree {s.curve[0][s.curve[1].best[0]]}",
        ],
        "More data tames it": lambda s: [
            f"degree {s.model.degree}",
            f"{s.count()} points",
            f"{n(s.rms('Test'))}",
        ],
    },
    "Convex hulls and separability": {
        "Stretch a band round each class": lambda s: [when(s.separable, "These hulls do not meet")],
        "The widest gap": lambda s: [f"{n(s.proof.width)}"],
        "Touching is too much": lambda s: [when(not s.separable, "no line parts the classes")],
        "A point in both hulls": lambda s: [when(not s.separable, "No")],
    },
    "How many labellings are separable": {
        "A few points": lambda s: [
            f"{s.count()} points",
            f"{2 ** s.count()} ways",
            f"all {separable_labellings(s.data.X)}",
        ],
        "Add a point": lambda s: [f"{separable_labellings(s.data.X)} of the {2 ** s.count()}"],
        "Points in a row": lambda s: [f"only {separable_labellings(s.data.X)} of {2 ** s.count()}"],
        "The tipping point": lambda s: [
            f"{s.count()} points",
            f"{separable_labellings(s.data.X)} of {2 ** s.count()}",
            when(cover_fraction(6, 2) == 0.5, "exactly half"),
        ],
        "Cover's theorem": lambda s: [
            when(
                all(cover_fraction(2 * d + 2, d) == 0.5 for d in (2, 10, 25)),
                "half of all labellings of $N = 2(d + 1)$ points",
            ),
            f"$d = {s.scene.state(Cover).dimension}$",
            f"40 points are separable {n(100 * cover_fraction(40, 25), 2)}%",
        ],
    },
    "The geometry of a line": {
        "Weights make a line": lambda s: [
            f"$(w_1, w_2, b) = {vector(s.fitted.weights)}$",
            when(s.f(0, 0) == s.f(1, 1) == 0, "On the diagonal"),
            f"$f(2, 1) = {n(s.f(2, 1))}$",
            f"$f(1, 2) = {n(s.f(1, 2))}$",
            when(s.f(1, 1) == 0 and s.wrong() == 0, "The point on the line counts as a circle"),
        ],
        "How far from the line?": lambda s: [
            f"$f = {n(s.f(*s.scene.overlays.probe))}$",
            r"$f / \|\mathbf{w}\| = "
            f"{n(s.f(*s.scene.overlays.probe) / np.hypot(*s.fitted.weights[:2]))}$",
        ],
        "The bias shifts it": lambda s: [
            f"$b = {n(s.model.b)}$",
            rf"$-b / \|\mathbf{{w}}\| = {n(-s.model.b / np.hypot(*s.fitted.weights[:2]))}$",
        ],
        "Scale does not matter": lambda s: [
            f"{n(s.model.w1)}",
            f"{n(s.f(*s.scene.overlays.probe))}",
            f"{n(s.f(*s.scene.overlays.probe) / np.hypot(*s.fitted.weights[:2]))}",
        ],
        "The sign does": lambda s: [f"{s.wrong()} of the {s.count()}"],
    },
    "The perceptron, AND and XOR": {
        "Learning from a mistake": lambda s: [
            when(s.data.X[s.data.y == 1].tolist() == [[1, 1]], "AND is true only at (1, 1)"),
            f"{vector(s.fitted.weights)}",
        ],
        "Round and round": lambda s: [
            when(s.fitted.core.converged, "Yes"),
            f"{s.run.length} updates",
            f"pass {s.run.passes}",
            f"{vector(s.fitted.weights)}",
        ],
        "Why it must stop": lambda s: [
            when(s.fitted.core.converged, "$(R / \\gamma)^2$"),
            s.on_card(r"2 (\S+) updates at most"),
            f"{s.run.length}",
        ],
        "Now XOR": lambda s: [
            when(not s.fitted.core.converged and not s.analysis.solvable, "Never"),
            when(
                not s.run.weights_at(np.array(s.run.round_ends())).any(),
                "after each pass the weights are back at zero",
            ),
        ],
        "No line can do it": lambda s: [
            f"{vector(s.proof.place)}",
            when(not s.separable, "no line parts them"),
        ],
    },
    "Basis functions": {
        "A new feature for XOR": lambda s: [
            when(s.fitted.core.converged and not s.separable, "converges"),
            f"{s.run.length} updates",
        ],
        "A ring round a disc": lambda s: [
            f"{s.accuracy()}",
            when(s.wrong() >= s.count() / 2, "no better than a coin"),
        ],
        "Add the squares": lambda s: [when(s.wrong() == 0, "gets every point right")],
        "Unequal spreads bend the boundary": lambda s: [
            f"{s.pane(1).accuracy()}",
            f"{s.pane(0).accuracy()}",
        ],
        "Too many terms": lambda s: [
            f"Degree {s.pane(1).scene.pane.terms}",
            f"{len(s.pane(1).fitted.terms)} terms",
            f"{s.count()} points",
            f"{s.pane(1).accuracy()}",
            f"{s.pane(1).accuracy('Test')}",
            f"degree {s.scene.pane.terms} scores {s.accuracy('Test')}",
        ],
    },
    "Fisher's direction": {
        "Halfway between the means": lambda s: [f"{s.wrong()} of {s.count()}"],
        "Drop the points onto that line": lambda s: [f"$J = {n(s.axis('means').criterion)}$"],
        "Turn to the best direction": lambda s: [
            f"$J = {n(s.axis('fisher').criterion)}$",
            when(s.wrong() == 0, "no errors"),
        ],
        "No search is needed": lambda s: [f"{vector(s.axis('fisher').direction)}"],
        "When the clouds are round": lambda s: [
            f"within {np.ceil(abs(s.axis('fisher').angle - s.axis('means').angle)):.0f}°"
        ],
    },
    "Probabilities and the Bayes error": {
        "A boundary hides doubt": lambda s: [
            when(not s.separable, "overlap"),
            f"{s.wrong()} of {s.count()}",
        ],
        "From a score to a probability": lambda s: [
            when(
                np.isclose(
                    1 / (1 + np.exp(-s.f(1, 1))), s.fitted.core.probabilities(np.ones((1, 2)))[0, 1]
                ),
                "$\\frac{1}{1 + e^{-f}}$",
            ),
            f"{s.fitted.core.probabilities(s.scene.pinned[None])[0, 1]:.2f}",
        ],
        "The best that can be done": lambda s: [f"{n(100 * bayes_error_of(s.analysis), 2)}%"],
        "Supple is not better": lambda s: [
            f"{s.count('Test')} test points",
            f"{s.pane(0).accuracy('Test')}",
            when(
                abs(s.wrong("Test") / s.count("Test") - bayes_error_of(s.analysis)) < 0.02,
                "close to that limit",
            ),
            f"{s.pane(1).accuracy('Test')}",
        ],
        "When the model is wrong": lambda s: [
            f"{n(100 * bayes_error_of(s.analysis), 2)}%",
            f"{s.pane(0).accuracy('Test')}",
            f"degree {s.pane(1).scene.pane.terms} scores {s.pane(1).accuracy('Test')}",
        ],
    },
    "SVD, low rank and latent semantics": {
        "Documents as a matrix": lambda s: [
            f"{len(s.svd.A)} rows",
            f"{len(s.svd.sigma)} topics",
            f"{n(s.svd.sigma[0])} and {n(s.svd.sigma[1])}",
        ],
        "Keep the strongest topic": lambda s: [
            f"rank {s.scene.state(MatrixStudy).rank}",
            f"the last {np.sum(~s.svd.terms(0, 1).round(9).any(axis=1))} rows become zero",
            f"{n(s.svd.measured_errors(1)[0])}",
            when(
                np.isclose(s.svd.measured_errors(1)[0], s.svd.sigma[1]),
                "the singular value that was dropped",
            ),
        ],
        "How much is kept?": lambda s: [f"{n(100 * s.svd.energy()[0])}%"],
        "Low rank removes noise": lambda s: [
            f"rank {s.scene.state(MatrixStudy).rank}",
            "from {} to {}".format(s.on_card(r"is (\S+) away"), s.on_card(r"A2 (\S+)\.$")),
        ],
        "Latent semantic indexing": lambda s: [
            f"{s.count()} made-up documents",
            f"{len(s.data.features)} words",
            f"{len(s.scene.view.axes)} strongest topics",
            when(
                not s.data.X[7] @ s.data.X[8] and s.data.y[7] == s.data.y[8] == 0,
                "Some on baking share no word",
            ),
        ],
    },
    "PCA, and PCA against LDA": {
        "From the covariance matrix": lambda s: [
            f"{n(s.principal[0][0, 0])} and {n(s.principal[0][1, 1])}",
            f"{n(s.principal[0][0, 1])}",
            f"{n(s.principal[1][0])} and {n(s.principal[1][1])}",
            when(
                abs(s.principal[2][0] @ s.principal[0] @ s.principal[2][1]) < 1e-9,
                "the covariance is zero",
            ),
        ],
        "Centre, rotate, drop": lambda s: [f"{n(100 * s.principal[1][0] / s.principal[1].sum())}%"],
        "PCA ignores the labels": lambda s: [
            f"{s.axis('pca').errors} of {s.count()}",
            when(s.axis("fisher").errors == 0, "none is"),
        ],
        "Wines through PCA": lambda s: [
            f"{s.count()} wines",
            f"{len(s.data.classes)} cultivars",
            f"{len(s.data.features)} measurements",
            when(
                s.data.features[
                    np.abs(
                        reduced(s.data, s.scene.view.reduction).projection.components[0]
                    ).argmax()
                ]
                == "proline"
                == s.data.features[s.data.X.mean(axis=0).argmax()],
                "Proline has the largest numbers, so it all but makes the first component",
            ),
            f"{s.accuracy()}",
        ],
        "The same wines through LDA": lambda s: [f"{s.accuracy()}"],
    },
    "Digits and the curse of dimensionality": {
        "A picture is a point": lambda s: [
            f"{len(s.data):,} handwritten digits",
            f"{len(s.data.features)} pixels",
            f"{len(s.scene.view.axes)} of them",
        ],
        "The components are pictures too": lambda s: [
            f"{len(s.scene.view.axes)} on the axes",
            f"{s.accuracy('Test')}",
        ],
        "How many are enough?": lambda s: [
            f"{s.scene.components} components",
            f"{s.accuracy('Test')}",
            f"all {len(s.data.features)} pixels {s.seeing('all').accuracy('Test')}",
        ],
        "The curse of dimensionality": lambda s: [
            f"{NOISE_FEATURES[-1]} features",
            f"from {100 * s.curse.errors[0]:.0f}% to {100 * s.curse.errors[-1]:.0f}%",
            f"{100 * s.curse.contrast[-1]:.0f}% as far",
            when(s.curse.reduced[-1] > 0.3, "PCA is no cure"),
        ],
    },
}
