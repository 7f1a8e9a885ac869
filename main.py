"""Launches Boundary Lab."""

import sys
from pathlib import Path


def main() -> int:
    sys.path.insert(0, str(Path(__file__).resolve().parent))
    from gui.cli.arguments import run

    return run(sys.argv[1:])


if __name__ == "__main__":
    sys.exit(main())
