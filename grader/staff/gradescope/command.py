"""Writing the autograder's zip."""

from __future__ import annotations

import argparse
import io
import secrets
import zipfile
from pathlib import Path

from grader.common.errors import Refusal
from grader.common.files import write_atomically
from grader.common.text import printable
from grader.engine.rubric import load_rubric
from grader.staff import bundle
from grader.staff.leaks import refuse_inside_handout

SCRIPTS = ("setup.sh", "run_autograder")
STAFF_CODE = (
    "grader/staff/__init__.py",
    "grader/staff/expected.py",
    "grader/staff/lateness.py",
    "grader/staff/gradescope/__init__.py",
    "grader/staff/gradescope/autograde.py",
    "grader/staff/handout/files/README.md",
)
MAX_MEMORY_MB = 640  # of the container's 768


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="python -m grader gradescope", description="Write an autograder, ready to upload."
    )
    parser.add_argument("--out", required=True, type=Path, metavar="ZIP")
    parser.add_argument("--rubric", metavar="FILE", help="the course's points, dates and tables")
    parser.add_argument("--seed", type=int, metavar="N", help="default: the rubric's, or a new one")
    args = parser.parse_args(argv)
    rubric = load_rubric(args.rubric)
    refuse_inside_handout(args.out)
    if args.out.suffix.lower() != ".zip":
        raise Refusal(f"--out is {args.out}. Give a name that ends in .zip.")
    if rubric.limits.memory_mb > MAX_MEMORY_MB:
        raise Refusal(
            f"{args.rubric}: limits.memory_mb is {rubric.limits.memory_mb:g}, which does not fit "
            f"Gradescope's 768 MB. Give at most {MAX_MEMORY_MB}."
        )
    seed = next(s for s in (args.seed, rubric.seed, secrets.randbelow(10**12)) if s is not None)
    files = {
        **{name: (Path(__file__).with_name("files") / name).read_bytes() for name in SCRIPTS},
        **bundle.code((*bundle.STUDENT_CODE, *STAFF_CODE, f"starter/{rubric.homework.file}")),
        **bundle.course(rubric._replace(seed=seed)),
        **bundle.requirements("py7zr>=1.1", "tzdata"),
    }
    write_atomically(args.out, _zipped(files))
    total = sum(points for group, points in rubric.points.items() if group != "bonus")
    print(printable(f"Upload {args.out} as the autograder, and set its points to {total:g}."))
    print(f"It grades with --seed {seed}. Keep the zip and the seed from students.")
    return 0


def _zipped(files: bundle.Files) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in files.items():
            entry = zipfile.ZipInfo(name)
            entry.create_system = 3  # Unix, or the permissions would be ignored
            entry.external_attr = (0o100755 if name in SCRIPTS else 0o100644) << 16
            # A checkout on Windows may have given the scripts CRLF, which bash cannot run.
            archive.writestr(entry, data.replace(b"\r\n", b"\n"), zipfile.ZIP_DEFLATED)
    return buffer.getvalue()
