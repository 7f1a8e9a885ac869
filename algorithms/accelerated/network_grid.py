"""A network's scores over a whole grid, precise enough for shading."""

from collections.abc import Iterator

import numpy as np

from ..arrays import Floats, largest
from ..network import ACTIVATIONS, Network
from ..progress import batches

_MOST_SINGLE = 1e3  # up to here, a sum in single precision is right to about 10⁻⁴
_STRIP = 100_000  # activations, which stay in the cache


def score_strips(network: Network, xs: Floats, ys: Floats) -> Iterator[tuple[slice, Floats]]:
    """Yield strips of rows, with each later class's lead over the first at their pixels."""
    g, ((W, b), *later) = ACTIVATIONS[network.activation].function, network.layers
    across, up = W[:, :1] * xs + b, W[:, 1:] * ys  # the first layer's sums part by axis
    if max(largest(across), largest(up), largest(network.parameters)) < _MOST_SINGLE:
        across, up = across.astype(np.float32), up.astype(np.float32)
    later = [(W.astype(up.dtype), b.astype(up.dtype)) for W, b in later]
    for part in batches(len(ys), _STRIP // (len(xs) * max(network.sizes))):
        z = (across[:, None] + up[:, part, None]).reshape(len(up), -1)
        for W, b in later:
            z = W @ g(z)
            z += b
        yield part, z if len(z) == 1 else z[1:] - z[0]
