"""Run a module or a file in this folder's own environment, setting that up first if need be.

    python run.py grader FILE         grade your file
    python run.py FILE                run it
    python run.py pytest              list every check
    python run.py grader pack FILE    write the zip to hand in

README.md has more.
"""

# Every run passes through here, so the slow imports wait in the functions that need them.
import os
import sys

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit(f"This is Python {sys.version.split()[0]}. Run it with Python 3.11 or later.")

WINDOWS = os.name == "nt"
INTERRUPTED = 130
# What an environment's Python says of itself, if it runs and still finds its packages.
DESCRIBE_YOURSELF = """
import os, sys, sysconfig
packages = sysconfig.get_path("purelib")
assert sys.version_info >= (3, 11)
assert os.path.samefile(sys.prefix, sys.argv[1]) and os.path.isdir(packages)
print(sys.implementation.cache_tag, sys._base_executable, packages, sep="\\n")
"""


class Environment:
    """The .venv of a folder, with notes that spare most runs any check of it."""

    def __init__(self, root: str) -> None:
        self.root = os.path.realpath(root)
        self.folder = os.path.join(self.root, ".venv")
        self.python = os.path.join(self.folder, r"Scripts\python.exe" if WINDOWS else "bin/python")
        # Its Python's version, program and folder of packages, and last their fingerprint.
        self.python_note = os.path.join(self.folder, "python.txt")
        self.installed_note = os.path.join(self.folder, "installed.txt")

    def provide(self, requirements: list[str]) -> None:
        """See that the environment runs and has these packages."""
        installed = read_lines(self.installed_note) if self._is_unchanged() else []
        if set(requirements) <= set(installed):
            return
        print("Setting up .venv for this command, which may take a minute...", file=sys.stderr)
        version, program, packages = self._repair()
        # A relative path, so that our code is found from any folder, also after a move.
        # The name sorts first, ahead of any other copy of the code.
        way_to_root = os.path.relpath(self.root, os.path.realpath(packages))
        write_lines(os.path.join(packages, "0-run.pth"), [way_to_root])
        self._install(requirements, packages)
        write_lines(self.installed_note, sorted({*installed, *requirements}))
        fingerprint = self._fingerprint(program, packages)
        write_lines(self.python_note, [version, program, packages, fingerprint])

    def _is_unchanged(self) -> bool:
        note = read_lines(self.python_note)
        if len(note) != 4:
            return False
        _, program, packages, fingerprint = note
        return fingerprint == self._fingerprint(program, packages)

    def _fingerprint(self, program: str, packages: str) -> str:
        """It changes when the environment is moved or copied, or its Python or packages change."""
        settings = os.path.join(self.folder, "pyvenv.cfg")
        return repr([self.root, *map(stamp, (self.python, settings, program, packages))])

    def _repair(self) -> list[str]:
        """Keep an environment that works, or else make a new one. Gives its description."""
        import subprocess
        import venv

        description = self._describe()
        note = read_lines(self.python_note)
        if description and (not note or note[0] == description[0]):
            return description
        try:
            if os.path.realpath(self.folder) != self.folder:
                os.unlink(self.folder)  # a link: what it leads to is not ours to clear
            venv.create(self.folder, clear=True, with_pip=True, symlinks=not WINDOWS)
        except (OSError, ValueError, subprocess.CalledProcessError) as error:
            sys.exit(
                f"Cannot make {self.folder}: {error}\n"
                "Close any program that uses it, delete it, and run this again."
            )
        description = self._describe()
        if not description:
            sys.exit(f"{self.python} does not run. Move {self.root} to where programs may run.")
        return description

    def _describe(self) -> list[str]:
        """The version, program and folder of packages of its Python. Empty if that is broken."""
        import subprocess

        command = [self.python, "-I", "-X", "utf8", "-c", DESCRIBE_YOURSELF, self.folder]
        try:
            done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True)
        except OSError:
            return []
        if done.returncode != 0:
            return []
        return done.stdout.decode(errors="surrogateescape").splitlines()[-3:]

    def _install(self, requirements: list[str], packages: str) -> None:
        import subprocess

        listing = os.path.join(self.folder, "wanted.txt")
        write_lines(listing, requirements)
        module = [self.python, "-I", "-m"]  # -I, or a student's random.py would shadow Python's
        if not os.path.isdir(os.path.join(packages, "pip")):  # some editors leave it out
            subprocess.call([*module, "ensurepip"], stdout=subprocess.DEVNULL)
        pip = [*module, "pip", "install", "--quiet", "--disable-pip-version-check", "-r", listing]
        if subprocess.call(pip, cwd=self.root, stdout=sys.stderr) != 0:
            sys.exit(
                "Installing failed, as pip says above. See that you are online and run this "
                f"again. If it still fails, delete {self.folder} first."
            )
        for package in ("grader", "reference", "starter"):
            folder = os.path.join(self.root, package)
            if os.path.isdir(folder):
                subprocess.call([*module, "compileall", "-qq", folder])  # as pip does


def stamp(path: str) -> tuple[int, int] | None:
    """When a file was changed and who may use it, or None if it is missing."""
    try:
        status = os.stat(path)
    except OSError:
        return None
    return status.st_mtime_ns, status.st_mode


def read_lines(path: str) -> list[str]:
    """The lines of a file, or none if it is missing."""
    try:
        with open(path, encoding="utf-8", errors="surrogateescape") as file:
            return file.read().splitlines()
    except OSError:
        return []


def write_lines(path: str, lines: list[str]) -> None:
    """Write a file of lines."""
    with open(path, "w", encoding="utf-8", errors="surrogateescape") as file:
        file.writelines(f"{line}\n" for line in lines)


def listed_in(path: str) -> list[str]:
    """The requirements in a file."""
    requirements = read_lines(path)
    if not requirements:
        sys.exit(f"{path} is missing. Unpack the whole download, and use the run.py in there.")
    return requirements


def find_on_path(name: str) -> str | None:
    """The program that a shell starts for this name. Importing shutil would take longer."""
    for folder in os.environ.get("PATH", "").split(os.pathsep):
        path = os.path.join(folder, f"{name}.exe" if WINDOWS else name)
        if os.path.lexists(path):
            return path
    return None


def python_command() -> str:
    """What this user types to start this Python, such as python, python3 or py."""
    for program in (sys.orig_argv[0], sys.executable):
        folder, file = os.path.split(os.path.normcase(program))
        name = file.removesuffix(".exe")
        found = find_on_path(name)
        if found and folder in ("", os.path.normcase(os.path.dirname(found))):
            return name
    # Windows' launcher starts a Python that is not on the path, but never an environment's.
    if WINDOWS and sys.prefix == sys.base_prefix and find_on_path("py"):
        return "py"
    return quoted(sys.executable)


def quoted(path: str) -> str:
    """The path as one word of a command."""
    if all(letter.isalnum() or letter in f"._-:/{os.sep}" for letter in path):
        return path
    if WINDOWS:
        return f'"{path}"'
    import shlex

    return shlex.quote(path)


def through_run_py(script: str) -> str:
    """The command that started this Python, as it is written with the run.py at `script`."""
    if os.path.samefile(os.path.dirname(script), os.curdir):
        script = os.path.basename(script)
    words = sys.orig_argv[1:]
    if words[:1] == ["-m"]:
        words = words[1:]
    return " ".join([python_command(), *map(quoted, [script, *words])])


def python_arguments(words: list[str]) -> list[str]:
    """What Python gets for the words after run.py."""
    if words[0].startswith("-") or words[0].endswith(".py"):
        return words
    if words[0] in ("grader", "reference"):
        return ["-P", "-m", *words]  # ours, whatever the current folder holds
    return ["-m", *words]


def words_meant(words: list[str]) -> list[str] | None:
    """The grader's command, where these words are a common slip for it."""
    if words[0] == "grade":
        return ["grader", *words[1:]]
    if words[0] == "pack" or words[0].endswith((".zip", ".ipynb")):
        return ["grader", *words]
    return None


def main(root: str, requirements: list[str]) -> int:
    """Run the command line in the environment of the folder `root`, which gets these packages."""
    words = sys.argv[1:]
    if not words or words[0] in ("-h", "--help"):
        print(__doc__)
        return 0 if words else 2
    launcher = f"{python_command()} {quoted(sys.argv[0])}"
    if meant := words_meant(words):
        print(f"Did you mean: {launcher} {' '.join(map(quoted, meant))}", file=sys.stderr)
        return 2
    # Python put this folder first, where a student's random.py would shadow its own.
    sys.path.append(sys.path.pop(0))
    environment = Environment(root)
    command = [environment.python, *python_arguments(words)]
    variables = {
        "PYTHONHASHSEED": "0",  # sets come in the same order as in grading
        **os.environ,
        "KIT_LAUNCHER": launcher,  # for the commands that a report gives
    }
    try:
        environment.provide(requirements)
        if words[0] == "pytest" and not any(_is_a_path(word) for word in words[1:]):
            os.chdir(root)
        if not WINDOWS:
            os.execve(environment.python, command, variables)
        import subprocess

        return subprocess.call(command, env=variables)
    except KeyboardInterrupt:
        return INTERRUPTED
    except OSError as error:
        sys.exit(f"Cannot use {environment.folder}: {error}\nDelete it, and run this again.")


def _is_a_path(word: str) -> bool:
    return os.path.exists(word.partition("::")[0])  # pytest names a test as FILE::NAME


if __name__ == "__main__":
    here = os.path.dirname(os.path.realpath(__file__))
    needed = listed_in(os.path.join(here, "requirements.txt"))
    if sys.argv[1:2] == ["pytest"]:
        needed.append("pytest")
    sys.exit(main(here, needed))
