"""The one place where a command's failure becomes a message and an exit code."""

import errno
import os
import sys
from collections.abc import Callable

from grader.common.errors import GraderFault, Refusal
from grader.common.text import printable, tolerate_any_console

REFUSED, FAILED, INTERRUPTED, READER_LEFT = 2, 3, 130, 141
NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


def run_command(command: Callable[[], int], when_it_fails: str) -> int:
    """The command's exit code. `when_it_fails` leads the message about a fault of our own."""
    tolerate_any_console()
    try:
        return _with_output_written(command)
    except Refusal as refusal:
        tell(str(refusal))
        return REFUSED
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:  # the reader left early, as `head` does
        return READER_LEFT
    except Exception as error:
        if not isinstance(error, GraderFault):
            sys.excepthook(type(error), error, error.__traceback__)
        tell(f"{when_it_fails}: {error}")
        return FAILED


def tell(message: str) -> None:
    """Write to the error stream, as text that no terminal obeys."""
    if sys.stderr is None:  # print would turn to the output
        return
    try:
        print("\n".join(map(printable, message.split("\n"))), file=sys.stderr, flush=True)
    except OSError:
        _drop(sys.stderr.fileno())


def _with_output_written(command: Callable[[], int]) -> int:
    """An output that is closed or full is refused."""
    if sys.stdout is None:
        raise Refusal("Cannot write the output: it is closed. Send it to a terminal or a file.")
    try:
        return command()
    except OSError as error:
        if error.errno in NO_ROOM:
            raise _cannot_write(error) from None
        raise
    finally:
        _flush()


def _flush() -> None:
    try:
        sys.stdout.flush()
    except OSError as error:
        _drop(sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            raise
        raise _cannot_write(error) from None


def _cannot_write(error: OSError) -> Refusal:
    return Refusal(f"Cannot write the output: {error.strerror}. Free space, or send it elsewhere.")


def _drop(stream: int) -> None:
    """Or Python would try to write the rest as it ends, and complain."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
