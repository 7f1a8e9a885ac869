"""What `import boundarylab` offers to scripts and notebooks."""

from .inputs import read

__all__ = ["read"]
