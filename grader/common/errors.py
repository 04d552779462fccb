"""The two ways in which a command gives up."""


class Refusal(Exception):
    """The call or its input is wrong. The message names the cause and the remedy. Exit code 2."""


class GraderFault(Exception):
    """The grader itself failed, which must never become a student's zero. Exit code 3."""
