"""The one place where a command's failure becomes a message and an exit code."""

import os
import sys
from collections.abc import Callable

from grader.common.errors import GraderFault, Refusal
from grader.common.text import printable, tolerate_any_console

REFUSED, FAILED, INTERRUPTED, READER_LEFT = 2, 3, 130, 141


def run_command(command: Callable[[], int], when_it_fails: str) -> int:
    """The command's exit code. `when_it_fails` leads the message about a fault of our own."""
    tolerate_any_console()
    try:
        code = command()
        sys.stdout.flush()
        return code
    except Refusal as refusal:
        tell(str(refusal))
        return REFUSED
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:  # the reader left early, as `head` does
        _drop_output()
        return READER_LEFT
    except Exception as error:
        if not isinstance(error, GraderFault):
            sys.excepthook(type(error), error, error.__traceback__)
        tell(f"{when_it_fails}: {error}")
        return FAILED


def tell(message: str) -> None:
    """Write to the error stream, as text that no terminal obeys."""
    print("\n".join(map(printable, message.split("\n"))), file=sys.stderr)


def _drop_output() -> None:
    """Or Python would try to write the rest as it ends, and complain."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
