"""`python -m grader pack FILE`: the zip to hand in, and the score that it gets."""

from __future__ import annotations

import argparse
import zipfile
from pathlib import Path

from grader.common.errors import Refusal
from grader.common.files import writing_atomically
from grader.common.text import listed
from grader.engine.grading import Grader
from grader.engine.homework import Homework
from grader.engine.results import Report
from grader.engine.rubric import Rubric
from grader.intake.choice import expected_for
from grader.intake.entries import list_path
from grader.intake.hand_in import open_hand_in
from grader.intake.kinds import (
    is_archive,
    is_document,
    is_notebook,
    is_python,
    is_readme,
    is_text_readme,
)
from grader.intake.readme import find_readme
from grader.intake.unpacking import unpack
from grader.report import commands, text, wording
from grader.sandbox.launch import Launcher


def parser() -> argparse.ArgumentParser:
    """The options of packing."""
    parser = argparse.ArgumentParser(
        prog=commands.grader("pack"),
        description="Write the zip to hand in, with your file and the README beside it.",
    )
    parser.add_argument("file", type=Path, metavar="FILE", help="your solution")
    parser.add_argument("--out", type=Path, metavar="ZIP", help="default: beside your file")
    parser.add_argument("--rubric", metavar="FILE", help="points, limits and tables, in TOML")
    return parser


def main(argv: list[str], launcher: Launcher) -> int:
    """0 once the zip is written, whatever its score: unfinished work may be handed in too."""
    args = parser().parse_args(argv)
    _refuse_all_but_code(args.file)
    homework = open_hand_in(str(args.file), args.rubric).rubric.homework
    solution = Path(homework.file)
    if is_notebook(args.file.name):
        solution = solution.with_suffix(".ipynb")
    out = args.out or args.file.with_name(f"{solution.stem}.zip")
    if out.suffix.lower() != ".zip":
        raise Refusal(f"--out is {out}. Give a name that ends in .zip.")
    readme = _filled_readme(args.file.parent, homework)
    members = {solution.name: args.file, readme.name: readme}
    _write(out, members)

    # The score is that of the zip itself, opened as the staff will open it.
    rubric, choice, _ = open_hand_in(str(out), args.rubric)
    grader = Grader(rubric, rubric.seed or 0, launcher=launcher)
    report = grader.grade(choice.source, str(args.file)).for_student()
    options = ("--rubric", args.rubric) if args.rubric else ()
    written = f"Wrote {out}, with {listed(list(members))}. Hand in that file, and pack again "
    blocks = [text.scores(report), *_remarks(report, rubric, options)]
    blocks.append(text.wrap(f"{written}if you change anything.", "", ""))
    print("\n\n".join(map("\n".join, blocks)))
    return 0


def _refuse_all_but_code(file: Path) -> None:
    if file.is_dir():
        raise Refusal(f"{file} is a folder. Name the Python file in it.")
    if is_archive(file.name):
        command = commands.grader(str(file))
        raise Refusal(f"{file} is packed already. Name your Python file, or grade it: {command}")
    if file.exists() and not (is_python(file.name) or is_notebook(file.name)):
        raise Refusal(f"{file} is neither a Python file nor a notebook. Name your solution.")


def _filled_readme(folder: Path, homework: Homework) -> Path:
    """Only a file that is called a README, since the folder may hold any other document."""
    paths = sorted(path for path in folder.iterdir() if _can_be_the_readme(path))
    template = expected_for(homework).readme_template
    for path in paths:
        if find_readme(unpack(list_path(path.resolve())), template):
            return path
    if paths:
        raise Refusal(
            f"Nothing was packed: {paths[0]} has no words of your own yet. Fill in its last "
            "section, save it, and pack again."
        )
    raise Refusal(
        f"Nothing was packed: there is no README beside your file. Describe your work in "
        f"{folder / 'README.md'}, and pack again."
    )


def _can_be_the_readme(path: Path) -> bool:
    """Editors leave hidden files and backups beside it."""
    is_leftover = path.name.startswith((".", "~", "#"))
    is_written = is_text_readme(path.name) or (is_readme(path.name) and is_document(path.name))
    return path.is_file() and is_written and not is_leftover


def _write(out: Path, members: dict[str, Path]) -> None:
    with writing_atomically(out) as file, zipfile.ZipFile(file, "w") as archive:
        for name, path in members.items():
            archive.writestr(name, path.read_bytes(), zipfile.ZIP_DEFLATED)


def _remarks(report: Report, rubric: Rubric, options: tuple[str, ...]) -> list[text.Block]:
    """What still fails, and how the final grade can differ from this score."""
    blocks = []
    if report.explanations:
        first, checks = report.explanations[0]
        said = f"{wording.lead(report, checks, is_first=True)}: {first.headline}"
        more = text.step("The whole report", commands.grader(report.file, *options))
        blocks.append([*text.wrap(said, "", ""), *more])
    blocks += [text.wrap(note, "Note: ", "      ") for note in report.notes]
    final = "The final grading uses other tables of the same kinds."
    if rubric.manual:
        final += f" The staff mark {listed(list(rubric.manual))} by hand."
    if rubric.late.due and rubric.late.can_cost:
        final += " Handing in late can lower the score."
    return [*blocks, text.wrap(final, "", "")]
