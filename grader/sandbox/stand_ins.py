"""Inside the worker: a function that takes the place of a student's and asks the parent.

The worker cannot compute a right answer itself. It holds nothing that a student lacks.
"""

import inspect
from collections.abc import Callable, Hashable
from functools import partial
from typing import Any, NamedTuple

from toolz import curry

from grader.sandbox.program import Names

# Sends a function's name and a plain question to the parent, and gives the answer.
Ask = Callable[[str, Hashable], Any]


class Reduced(NamedTuple):
    """A question whose answer is not yet the result, as when it gives rows by their positions."""

    question: Hashable
    finish: Callable[[Any], object]  # makes the result from the answer


class StandIn:
    """Answers for one function. `reduce` turns its arguments into the parent's question."""

    def __init__(self, name: str, reduce: Callable[..., Hashable], ask: Ask) -> None:
        self.name, self.reduce = name, reduce
        self.ask = partial(ask, name)
        self.answers: dict[Hashable, Any] = {}
        self.has_asked = False
        self.signature = inspect.signature(reduce)
        self.needed = len(self.signature.parameters)
        self.placed: object = None

    def new_call(self) -> None:
        """The parent is asked at least once in each call, so that it knows that this was used."""
        self.has_asked = False

    def take_place(self, names: Names) -> None:
        """Replace the student's function, and accept calls in the forms that it accepted."""
        own = names.get(self.name)
        if own is self.placed and own is not None:
            return
        self.placed = self._answer
        if isinstance(own, curry):
            own, self.placed = own.func, curry(self._answer_with_signature())
        if inspect.isfunction(function := inspect.unwrap(own) if callable(own) else None):
            self.signature = inspect.signature(function)
        names[self.name] = self.placed

    def _answer_with_signature(self) -> Callable[..., Any]:
        """`curry` reads the signature to tell whether more arguments are to come."""
        answer = partial(self._answer)
        answer.__signature__ = self.signature  # type: ignore[attr-defined]
        return answer

    def _answer(self, *arguments: Any, **named: Any) -> Any:
        if named or len(arguments) != self.needed:
            bound = self.signature.bind(*arguments, **named)
            bound.apply_defaults()
            arguments = bound.args[: self.needed]
        reduced = self.reduce(*arguments)
        if isinstance(reduced, Reduced):
            return reduced.finish(self._ask_once(reduced.question))
        return self._ask_once(reduced)

    def _ask_once(self, question: Hashable) -> Any:
        if question not in self.answers or not self.has_asked:
            self.answers[question], self.has_asked = self.ask(question), True
        return self.answers[question]
