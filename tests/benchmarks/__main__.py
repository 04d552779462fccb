"""Time every command beside its peer: `python run.py tests.benchmarks [--quick]`."""

import argparse
import os
import platform
from importlib import import_module
from pathlib import Path

PARTS = ("grading", "review", "copies", "library")

parser = argparse.ArgumentParser(prog="python -m tests.benchmarks", description=__doc__)
parser.add_argument("--only", choices=PARTS)
parser.add_argument("--quick", action="store_true", help="smaller inputs and fewer repeats")
parser.add_argument("--data", type=Path, help="the folder of outside data sets")
args = parser.parse_args()
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # both sides get their bytecode, as users do

print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores\n")
print("| Work | Ours | Peer | Ratio | Target | |\n|---|---|---|---|---|---|")
missed = 0
for part in [args.only] if args.only else PARTS:
    rows = import_module(f"tests.benchmarks.{part}").measure(args.data, args.quick)
    for what, ours, peer, target in rows:
        missed += ours / peer > target
        verdict = "missed" if ours / peer > target else "met"
        print(
            f"| {what} | {ours:.3g} | {peer:.3g} | {ours / peer:.2f} | {target:g} | {verdict} |",
            flush=True,
        )
raise SystemExit(bool(missed))
