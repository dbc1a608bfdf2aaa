"""Where in a file something stands."""

from enum import Enum, auto

from solver.text import Message


class Unit(Enum):
    """What the places of a format count."""

    LINE = auto()
    OFFSET = auto()
    ROW = auto()

    def place(self, number: int) -> Message:
        if self is Unit.LINE:
            return Message("line {number}", context="of a file", number=number)
        if self is Unit.ROW:
            return Message("row {number}", context="of a sheet", number=number)
        return Message("offset {number}", number=number)

    def at(self, number: int, remark: str) -> Message:
        return Message("{place}: {remark}", place=self.place(number), remark=remark)
