"""The kinds of state that the kernel saves, each named by all that its bytes depend on."""

from functools import cache

from solver import __version__
from solver.proof import Mode
from solver.rules.rule_sets import Rules
from solver.search import _kernel

#: Raise it whenever the layout or the meaning of the graph's nodes changes.
GRAPH_FORMAT = 2
_LENGTH_BYTES = 8


def kind_of_mates(mode: Mode, barred: str = "") -> str:
    return f"mates {_version()} {mode} {barred}"


def kind_of_outcomes(rules: Rules) -> str:
    return f"outcomes {_version()} {GRAPH_FORMAT} {rules}"


def joined(nodes: bytes, entries: bytes) -> bytes:
    """A piece of outcomes: the graph's nodes, and the entries of its transposition tables."""
    if not nodes and not entries:
        return b""
    return b"".join([len(nodes).to_bytes(_LENGTH_BYTES), nodes, entries])


def parts_of(data: bytes) -> tuple[bytes, bytes]:
    end = _LENGTH_BYTES + int.from_bytes(data[:_LENGTH_BYTES])
    return data[_LENGTH_BYTES:end], data[end:]


@cache
def _version() -> str:
    """No checker sees a lower bound, so those of another release are not taken.

    The sample changes with the hash keys, the layout of an entry, and the order of its bytes.
    """
    from zlib import crc32

    return f"{__version__} {crc32(_kernel.sample_entries()):08x}"
