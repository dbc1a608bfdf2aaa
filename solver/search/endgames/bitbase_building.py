"""Building one bitbase. Its finished parts are kept, and a later build goes on from them."""

import tempfile
from contextlib import nullcontext, suppress

from solver.search.endgames.bitbase_costs import bitbase_cost
from solver.search.endgames.building import (
    Progress,
    Stop,
    StoppedError,
    forget_damage,
    locked,
    room_in_cache,
)
from solver.storage.files import blamed_on
from solver.tables import Tablebase, cache
from solver.tables.bitbases.files import BitbaseFile, BitbaseWriter
from solver.tables.bitbases.scope import Scope
from solver.tables.files import DamagedTableError
from solver.tables.folder import LOCK_SUFFIX, Folder


def build_bitbase(
    tablebase: Tablebase,
    scope: Scope,
    threads: int = 1,
    stop: Stop = lambda: False,
    progress: Progress | None = None,
    *,
    asked: bool = True,
) -> bool:
    """Whether its file is new or has gained a part, by this process or by one that it waited for.

    Raises `InputError` if it cannot be stored, and `MemoryError`.
    """
    folder, bitbase = tablebase.folder, scope.bitbase
    if asked:
        cache.mark_asked(folder, [bitbase])
    is_kept = asked or cache.is_asked(folder, bitbase)
    before = _stored_blocks(folder, scope)
    with (
        nullcontext()
        if is_kept
        else room_in_cache(folder, [bitbase], bitbase_cost(scope).disk_bytes),
        suppress(StoppedError),
        locked(folder.path_of(bitbase, LOCK_SUFFIX), stop),
    ):
        try:
            _go_on(folder, scope, _stored(folder, scope), threads, stop, progress)
        except DamagedTableError as error:
            folder.note(folder.set_aside(error))
            _go_on(folder, scope, None, threads, stop, progress)
            before = 0
    return _stored_blocks(folder, scope) > before


def is_built(tablebase: Tablebase, scope: Scope) -> bool:
    with suppress(DamagedTableError, OSError):
        if file := _stored(tablebase.folder, scope):
            return file.is_complete
    return False


def _go_on(
    folder: Folder,
    scope: Scope,
    earlier: BitbaseFile | None,
    threads: int,
    stop: Stop,
    progress: Progress | None,
) -> None:
    from solver.search.backends.bitbases import solve_bitbase

    if earlier and earlier.is_complete:
        return
    if earlier:
        earlier.check()
    path = folder.path_of(scope.bitbase)
    with blamed_on(folder.path):
        spool = tempfile.TemporaryFile(dir=folder.path)  # noqa: SIM115 - closed just below
    with spool:
        writer = BitbaseWriter(path, scope, spool, earlier, progress)
        try:
            solve_bitbase(scope, writer, threads, stop)
        except (KeyboardInterrupt, MemoryError):
            writer.save()
            raise
        writer.save()
    if writer.has_saved:
        forget_damage(folder, scope.bitbase)


def _stored(folder: Folder, scope: Scope) -> BitbaseFile | None:
    try:
        return BitbaseFile(folder.path_of(scope.bitbase), scope.bitbase)
    except FileNotFoundError:
        return None


def _stored_blocks(folder: Folder, scope: Scope) -> int:
    with suppress(DamagedTableError, OSError):
        if file := _stored(folder, scope):
            return file.stored_blocks
    return 0
