"""Things that a page comes back for, under names that no other page can guess."""

import secrets
import threading
from collections import OrderedDict
from typing import Generic, TypeVar

Thing = TypeVar("Thing")


class Store(Generic[Thing]):
    """Past a total `capacity` of weight, it forgets what has gone unused longest."""

    def __init__(self, capacity: int) -> None:
        self._room = capacity
        self._things: OrderedDict[str, tuple[Thing, int]] = OrderedDict()
        self._lock = threading.Lock()

    def add(self, thing: Thing, weight: int) -> str:
        name = secrets.token_hex(6)
        with self._lock:
            self._room -= weight
            while self._room < 0 and self._things:
                _, (_, freed) = self._things.popitem(last=False)
                self._room += freed
            self._things[name] = thing, weight
        return name

    def get(self, name: str) -> Thing | None:
        with self._lock:
            if name not in self._things:
                return None
            self._things.move_to_end(name)
            return self._things[name][0]
