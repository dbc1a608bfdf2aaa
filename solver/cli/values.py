"""Turning the text of an argument into the value that its annotation asks for.

Typer would do this with pydantic, which more than doubles the time that xq takes to start
(400 million instructions on Typer 0.30), and would refuse a value in English only.
"""

import math
import os
from collections.abc import Callable
from enum import Enum
from inspect import signature
from pathlib import Path
from typing import Any, get_args

from solver.text import say


class ValueType:
    """That of `Annotated[T, typer.Option(...)]`, where T may also be `T | None` or `list[T]`."""

    def __init__(self, annotation: Any) -> None:
        kind, declaration = get_args(annotation)
        while get_args(kind):
            kind = get_args(kind)[0]
        self._kind: type[Any] = kind
        self.is_number = kind in (int, float)
        self.choices = [member.value for member in kind] if issubclass(kind, Enum) else []
        self.least, self.most = declaration.min, declaration.max

    def read(self, text: str) -> Any:
        """Raises `ValueError` if `text` is no such value."""
        # `Path` would take `new/` for the file `new`.
        if self._kind is Path and text.endswith(("/", os.sep)):
            raise ValueError(text)
        value = self._kind(text.lower() if self.choices else text)
        least = -math.inf if self.least is None else self.least
        most = math.inf if self.most is None else self.most
        if self.is_number and not least <= value <= most:
            raise ValueError(text)
        return value

    def range_text(self) -> str:
        """`1 to 256`, or nothing if any number will do."""
        if self.least is None:
            return "" if self.most is None else say("at most {most}", most=self.most)
        if self.most is None:
            return say("{least} or more", least=self.least)
        return say("{least} to {most}", least=self.least, most=self.most)

    def requirement(self, name: str) -> str:
        """What to tell someone who gave `name` a value that cannot be read."""
        if self.choices:
            return say(
                "{name} must be one of {choices}", name=name, choices=", ".join(self.choices)
            )
        if self._kind is Path:
            return say("{flag} needs a file, and this is a folder", flag=name)
        allowed = self.range_text()
        if self._kind is int and allowed:
            return say("{name} must be a whole number, {allowed}", name=name, allowed=allowed)
        if self._kind is int:
            return say("{name} must be a whole number", name=name)
        if allowed:
            return say("{name} must be a number, {allowed}", name=name, allowed=allowed)
        return say("{name} must be a number", name=name)


def value_type(function: Callable[..., Any], parameter: str) -> ValueType:
    return ValueType(signature(function).parameters[parameter].annotation)
