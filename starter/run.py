"""Run a module in this folder's own environment, setting that up first if need be.

python run.py grader decision_tree_create.py
python run.py pytest
"""

import os
import subprocess
import sys
import venv
from pathlib import Path


def main(root: Path, needs: "list[str]", listed_in: str) -> int:
    """`needs` are pip's arguments. They are installed again when the file `listed_in` changes."""
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"This is Python {sys.version.split()[0]}. Run it with Python 3.11 or later.")
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    home = root / ".venv"
    python = home / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    stamp, listing = home / "installed.txt", (root / listed_in).read_text(encoding="utf-8")
    wanted = f"{needs}\n{listing}"
    done = stamp.read_text(encoding="utf-8") if stamp.exists() else ""
    if wanted not in done:
        print("Setting up .venv, which takes a minute the first time...", file=sys.stderr)
        if not done:
            venv.create(home, with_pip=True, symlinks=os.name != "nt")
        pip = [str(python), "-I", "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
        if subprocess.call([*pip, *needs], cwd=root, stdout=sys.stderr):
            sys.exit("Installing failed, as pip says above. Mend that and run this again.")
        subprocess.call([str(python), "-m", "compileall", "-q", "grader"], cwd=root)  # as pip does
        stamp.write_text(done + wanted, encoding="utf-8")
    # The grader's "check again" line then shows the command that works without activation.
    # Sets come in the same order as in grading.
    environment = {"PYTHONHASHSEED": "0", **os.environ, "KIT_LAUNCHER": "python run.py"}
    try:
        return subprocess.call([str(python), "-m", *sys.argv[1:]], env=environment)
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    extra = ["pytest"] if sys.argv[1:2] == ["pytest"] else []
    sys.exit(
        main(
            Path(__file__).parent.resolve(), ["-r", "requirements.txt", *extra], "requirements.txt"
        )
    )
