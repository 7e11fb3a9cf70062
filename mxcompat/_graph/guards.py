"""Guards: what a plan has assumed about sizes, so that it can serve other sizes too."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeVar

from .inference import ShapeTable

T = TypeVar("T")


class Guards:
    """The one way for a plan to look at shapes. It keeps each question with its answer."""

    def __init__(self, shapes: ShapeTable) -> None:
        self._shapes = shapes
        self._asked: list[tuple[Callable[[ShapeTable], object], object]] = []

    def ask(self, question: Callable[[ShapeTable], T]) -> T:
        """The answer for the shapes that the plan is being made for."""
        answer = question(self._shapes)
        self._asked.append((question, answer))
        return answer

    def hold_for(self, shapes: ShapeTable) -> bool:
        """Whether `shapes` would have given the same answers, and so the same plan."""
        return all(question(shapes) == answer for question, answer in self._asked)
