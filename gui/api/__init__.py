"""What `import boundarylab` offers to scripts and notebooks."""

from .inputs import read
from .plotting import plot
from .window import show

__all__ = ["plot", "read", "show"]
