"""Confinement on Linux, without root: Landlock for files, and seccomp for everything else.

The system calls are made through ctypes. The bindings on PyPI are alpha or unkept, and loading
them takes a quarter as long as a whole grading run.
"""

from __future__ import annotations

import ctypes
import errno
import os
import struct
import sys
from collections.abc import Iterable, Iterator
from functools import partial

from grader.sandbox import syscalls

PDEATHSIG, SET_DUMPABLE, SET_SECCOMP, NO_NEW_PRIVS = 1, 4, 22, 38
CREATE_RULESET, ADD_RULE, RESTRICT_SELF = 444, 445, 446
PATH_BENEATH = 1  # the one kind of rule
WRITE_FILE, READ_FILE, READ_DIR, TRUNCATE = 1 << 1, 1 << 2, 1 << 3, 1 << 14
O_PATH = 0o10000000  # on x86-64 and ARM; some builds of Python lack os.O_PATH
THIRD_PARTY = ("site-packages", "dist-packages")

_libc = ctypes.CDLL(None, use_errno=True) if sys.platform == "linux" else None


def _call(function: str, *args: int | bytes) -> int:
    words = [ctypes.c_long(arg) if isinstance(arg, int) else arg for arg in args]
    return _checked(getattr(_libc, function)(*words))


def _checked(result: int) -> int:
    if result < 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
    return result


def _prctl(option: int, value: int, data: int | bytes = 0) -> None:
    _call("prctl", option, value, data, 0, 0)


def landlock_version() -> int:
    """The kernel's version of Landlock, or 0 if it has none."""
    try:
        return _call("syscall", CREATE_RULESET, 0, 0, 1)
    except OSError:
        return 0


def has_seccomp() -> bool:
    """Whether a filter of system calls can be installed here."""
    try:
        _prctl(SET_SECCOMP, 2)
    except OSError as error:  # a kernel that has filters complains only of the missing one
        return error.errno == errno.EFAULT and syscalls.known_machine()
    return False


def obstacle() -> str | None:
    """Why this system cannot confine a worker, or None when it can."""
    if _libc is None:
        return "confinement needs Linux"
    if not has_seccomp():
        return "confinement needs seccomp filters, and a 64-bit Python on x86-64 or ARM"
    if not landlock_version():
        return "confinement needs Landlock (Linux 5.13 or later), which is off or missing here"
    return None


def ruleset(stdlib: Iterable[str], packages: Iterable[str]) -> int | None:
    """Landlock rules that let only Python and these packages be read, and nothing be written."""
    if _libc is None or not (version := landlock_version()):
        return None
    handled = (1 << {1: 13, 2: 14, 3: 15, 4: 15}.get(version, 16)) - 1
    rules = _call("syscall", CREATE_RULESET, struct.pack("Q", handled), 8, 0)
    # There are hundreds of rules, so the arguments that they share are converted once.
    add_rule = partial(_libc.syscall, *map(ctypes.c_long, (ADD_RULE, rules, PATH_BENEATH)))

    def allow(path: str, access: int) -> None:
        try:
            descriptor = os.open(path, O_PATH)
        except OSError:  # what cannot be opened here cannot be read later either
            return
        _checked(add_rule(struct.pack("=Qi", access & handled, descriptor), None))
        os.close(descriptor)

    for folder in filter(os.path.isdir, stdlib):
        allow(folder, READ_DIR)
        for entry in os.scandir(folder):
            if entry.name not in THIRD_PARTY:
                allow(entry.path, READ_FILE)
    for folder in packages:
        allow(folder, READ_FILE | READ_DIR)
    for path in (*_shared_libraries(), "/etc/ld.so.cache"):
        allow(path, READ_FILE)
    allow(os.devnull, READ_FILE | WRITE_FILE | TRUNCATE)
    return rules


def _shared_libraries() -> Iterator[str]:
    """What the standard library's C modules link to: beside libc, or beside Python."""
    with open("/proc/self/maps") as maps:
        libc = {line.split(None, 5)[5] for line in maps if "/libc." in line or "/libc-" in line}
    for folder in {*map(os.path.dirname, libc), os.path.join(sys.base_prefix, "lib")}:
        if folder.endswith("-linux-gnu"):  # Debian keeps nothing but libraries here
            yield folder
        elif os.path.isdir(folder):
            yield from (os.path.join(folder, name) for name in os.listdir(folder) if ".so" in name)


def confine(rules: int | None) -> None:
    """Confine this process for good, with as much as the system has."""
    if _libc is None:
        return
    die_with_parent()
    _prctl(SET_DUMPABLE, 0)
    _prctl(NO_NEW_PRIVS, 1)
    may_truncate = landlock_version() >= 3  # from then on Landlock guards it
    if rules is not None:
        _call("syscall", RESTRICT_SELF, rules, 0)
        os.close(rules)
    if has_seccomp():
        program = syscalls.program(os.getpid(), may_truncate)
        code = ctypes.create_string_buffer(program)
        _prctl(SET_SECCOMP, 2, struct.pack("HP", len(program) // 8, ctypes.addressof(code)))


def die_with_parent() -> None:
    """Have Linux kill this process when its parent ends."""
    if _libc is not None:
        _prctl(PDEATHSIG, 9)
