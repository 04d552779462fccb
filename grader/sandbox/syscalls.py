"""The system calls that a confined worker may make, as a seccomp filter. All others fail."""

from __future__ import annotations

import errno
import os
import struct
import sys

MACHINES = {"x86_64": (0, 0xC000003E), "aarch64": (1, 0xC00000B7)}

# The number on x86-64, then on ARM, where some old calls do not exist.
FREE = {
    "read": (0, 63), "write": (1, 64), "readv": (19, 65), "writev": (20, 66), "pread": (17, 67),
    "close": (3, 57), "lseek": (8, 62), "getdents64": (217, 61), "getcwd": (79, 17),
    "stat": (4, None), "lstat": (6, None), "fstat": (5, 80), "fstatat": (262, 79),
    "statx": (332, 291), "readlink": (89, None), "readlinkat": (267, 78),
    "mmap": (9, 222), "mprotect": (10, 226), "munmap": (11, 215), "mremap": (25, 216),
    "brk": (12, 214), "futex": (202, 98), "set_robust_list": (273, 99), "rseq": (334, 293),
    "sigaction": (13, 134), "sigprocmask": (14, 135), "sigreturn": (15, 139),
    "sigaltstack": (131, 132), "restart_syscall": (219, 128), "pause": (34, None),
    "alarm": (37, None), "setitimer": (38, 103), "nanosleep": (35, 101),
    "clock_nanosleep": (230, 115), "select": (23, None), "pselect": (270, 72), "poll": (7, None),
    "ppoll": (271, 73), "clock_gettime": (228, 113), "clock_getres": (229, 114),
    "gettimeofday": (96, 169), "time": (201, None), "times": (100, 153), "getrusage": (98, 165),
    "getpid": (39, 172), "getppid": (110, 173), "gettid": (186, 178), "getuid": (102, 174),
    "geteuid": (107, 175), "getgid": (104, 176), "getegid": (108, 177), "uname": (63, 160),
    "getrandom": (318, 278), "sched_yield": (24, 124), "sched_getaffinity": (204, 123),
    "exit": (60, 93), "exit_group": (231, 94),
}  # fmt: skip
OPEN, OPENAT, FCNTL, PRLIMIT = (2, None), (257, 56), (72, 25), (302, 261)
KILL, TGKILL, CLONE, CLONE3 = (62, 129), (234, 131), (56, 220), (435, 435)
CLONE_THREAD, O_TRUNC, F_GETFD, F_SETFD, F_GETFL = 0x10000, 0o1000, 1, 2, 3

LOAD, IF_EQUAL, IF_BITS, RETURN = 0x20, 0x15, 0x45, 0x06


def _op(code: int, operand: int, skip_if_true: int = 0, skip_if_false: int = 0) -> bytes:
    return struct.pack("HBBI", code, skip_if_true, skip_if_false, operand)


ALLOW = _op(RETURN, 0x7FFF0000)
DENY = _op(RETURN, 0x00050000 | errno.EACCES)
ABSENT = _op(RETURN, 0x00050000 | errno.ENOSYS)


def _argument(index: int, half: int = 0) -> bytes:
    return _op(LOAD, 16 + 8 * index + 4 * half)


def _one_of(index: int, *values: int) -> bytes:
    return _argument(index) + b"".join(_op(IF_EQUAL, v, 0, 1) + ALLOW for v in values) + DENY


def _by_bit(index: int, bit: int, if_set: bytes, if_clear: bytes) -> bytes:
    return _argument(index) + _op(IF_BITS, bit, 0, 1) + if_set + if_clear


def known_machine() -> bool:
    """Whether the numbers above hold for this processor."""
    return os.uname().machine in MACHINES and sys.maxsize > 2**32


def program(pid: int, may_truncate: bool) -> bytes:
    """The filter for the process with this id."""
    column, architecture = MACHINES[os.uname().machine]
    truncating = ALLOW if may_truncate else DENY
    rules = [
        *((numbers, ALLOW) for numbers in FREE.values()),
        (OPEN, _by_bit(1, O_TRUNC, truncating, ALLOW)),
        (OPENAT, _by_bit(2, O_TRUNC, truncating, ALLOW)),
        (FCNTL, _one_of(1, F_GETFD, F_SETFD, F_GETFL)),  # F_SETOWN could signal others
        (KILL, _one_of(0, pid)),
        (TGKILL, _one_of(0, pid)),
        # Limits may be read, not set: both halves of the pointer to the new ones must be zero.
        (PRLIMIT, _argument(2, 1) + _op(IF_EQUAL, 0, 1, 0) + DENY + _one_of(2, 0)),
        (CLONE, _by_bit(0, CLONE_THREAD, ALLOW, DENY)),
        (CLONE3, ABSENT),  # its flags are out of a filter's sight; libc then uses clone
    ]
    checks = (
        _op(IF_EQUAL, number, 0, len(verdict) // 8) + verdict
        for numbers, verdict in rules
        if (number := numbers[column]) is not None
    )
    start = _op(LOAD, 4) + _op(IF_EQUAL, architecture, 1, 0) + DENY + _op(LOAD, 0)
    return start + b"".join(checks) + DENY
