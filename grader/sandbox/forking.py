"""A worker that has loaded no submission forks one for each, which saves starting Python."""

from __future__ import annotations

import gc
import os
import socket

from grader.sandbox.confine import die_with_parent


def fork_on_request() -> None:
    """Returns only in a child, with that child's own pipes as its input and output."""
    import dataclasses  # noqa: F401  (many submissions want it)

    die_with_parent()
    gc.freeze()
    control, child = socket.socket(fileno=os.dup(0)), 0
    while pipes := socket.recv_fds(control, 1, 2)[1]:
        if child:  # reaped only now, so that its number was never another's while in use
            os.waitpid(child, 0)
        if not (child := os.fork()):
            os.setsid()
            control.close()
            for source, target in zip((*pipes, pipes[1]), (0, 1, 2), strict=True):
                os.dup2(source, target)
        for pipe in pipes:
            os.close(pipe)
        if not child:
            return
        control.sendall(b"%20d" % child)
    os._exit(0)
