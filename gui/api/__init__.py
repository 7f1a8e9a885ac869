"""What `import boundarylab` offers to scripts and notebooks."""

from .inputs import read
from .plotting import plot

__all__ = ["plot", "read"]
