"""`--proof` and `--tree`. Each is opened before the search, so that a bad name costs no time."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from pathlib import Path

from solver.cli.output import warn
from solver.notation import Notation
from solver.proof import Proof
from solver.storage.files import NothingToWrite, whole_file
from solver.text import say

#: Adds certificates to a file.
Add = Callable[[Sequence[Proof]], None]


def proof_file(path: Path | None, *, even_if_empty: bool = False) -> AbstractContextManager[Add]:
    if path is None:
        return nullcontext(lambda certificates: None)
    return _file(path, _compact if path.suffix.lower() == ".xqp" else _json_line, even_if_empty)


def _compact(certificate: Proof) -> bytes:
    from solver.proof.compact import Compact

    return Compact.of(certificate).for_file()


def _json_line(certificate: Proof) -> bytes:
    import json

    return json.dumps(certificate.to_json()).encode() + b"\n"


def tree_file(path: Path | None, notation: Notation) -> AbstractContextManager[Add]:
    if path is None:
        return nullcontext(lambda certificates: None)
    from solver.render.tree_export import exporter

    export = exporter(path)
    return _file(path, lambda proof: export(proof, notation).encode(), even_if_empty=False)


@contextmanager
def _file(path: Path, bytes_of: Callable[[Proof], bytes], even_if_empty: bool) -> Iterator[Add]:
    written = 0

    def add(certificates: Sequence[Proof]) -> None:
        nonlocal written
        for certificate in certificates:
            written += stream.write(bytes_of(certificate))

    with suppress(NothingToWrite), whole_file(path) as stream:
        yield add
        if not (written or even_if_empty):
            warn(say("{path} was not written: there is no proof to put in it", path=path))
            raise NothingToWrite
