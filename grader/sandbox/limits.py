"""How much time and memory a submission gets."""

from typing import NamedTuple


class Limits(NamedTuple):
    """The rubric's [limits] section."""

    cpu_seconds: float  # for one call
    wait_seconds: float  # for one call to spend asleep or blocked
    total_seconds: float  # of both kinds, for one file
    memory_mb: float
