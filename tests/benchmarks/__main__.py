"""Times Boundary Lab and its peers in the same run, and prints the ratios."""

import argparse
import importlib
import os
import subprocess
import sys
import tempfile

# Each part runs in a process of its own, once for each device pixel ratio.
PARTS = {
    "drag": (1, 2),
    "models": (1,),
    "gestures": (1, 2),
    "views": (1,),
    "panels": (1,),
    "regions": (1,),
    "training": (1,),
    "features": (1,),
    "launch": (1,),
    "stalls": (1, 2),
    "commands": (1,),
    "memory": (1,),
    "files": (1,),
    "plot": (1,),
    "shell": (1,),
}
WITHOUT_A_WINDOW = {"regions", "features", "launch", "files", "plot", "shell"}


def main():
    parser = argparse.ArgumentParser(prog="./run bench", description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)}; default: all")
    parser.add_argument("--ratio", type=int, help="only this device pixel ratio")
    parser.add_argument("--seed", type=int, default=1, help="other data of the same kinds")
    parser.add_argument("--minutes", type=float, default=0.5, help="of dragging, for memory")
    parser.add_argument("--points", type=int, nargs="*", default=[], help="other sizes")
    parser.add_argument("--models", nargs="*", default=[], help="only these ids")
    parser.add_argument("--verbose", action="store_true", help="each command's own time")
    parser.add_argument("--here", action="store_true", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"there is no part {unknown.pop()}")
    if options.here:
        importlib.import_module(f"{__package__}.{options.parts[0]}").main(options)
        return
    for part in options.parts or PARTS:
        for ratio in [options.ratio] if options.ratio else PARTS[part]:
            print(f"\n## {part}" + f", pixel ratio {ratio}" * (len(PARTS[part]) > 1), flush=True)
            with tempfile.TemporaryDirectory() as home:
                environment = {"QT_QPA_PLATFORM": "offscreen", **os.environ}
                environment |= {"XDG_CONFIG_HOME": home, "XDG_DATA_HOME": home}
                environment.pop("PYTHONDONTWRITEBYTECODE", None)  # the peers are precompiled too
                if part not in WITHOUT_A_WINDOW:
                    environment["OPENBLAS_NUM_THREADS"] = "1"  # as the window sets it
                command = [sys.executable, "-u", "-m", __package__, part, "--here"]
                command += [f"--seed={options.seed}", f"--minutes={options.minutes}"]
                command += ["--verbose"] * options.verbose
                command += ["--points", *map(str, options.points), "--models", *options.models]
                subprocess.run(
                    command, env=environment | {"QT_SCALE_FACTOR": str(ratio)}, check=True
                )


if __name__ == "__main__":
    main()
