"""Staff commands run other people's code, so they insist on confining it."""

from grader.common.errors import Refusal
from grader.sandbox import confine

UNCONFINED_HELP = "go on where the system cannot confine code"


def refuse_unconfined() -> None:
    """Refuse if this system cannot confine a worker."""
    if obstacle := confine.obstacle():
        raise Refusal(
            f"This system cannot confine students' code: {obstacle.rstrip('.')}. Run it in a "
            "Linux container, or add --unconfined to let their code reach your files and network."
        )
