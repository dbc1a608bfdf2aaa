import shutil

import pytest

from solver.rules import Position
from solver.rules.material import Material
from solver.search.backends.choice import kernel_is_built
from solver.search.endgames import build, plan_for
from solver.tables import open_tablebase
from tests.support import need
from tests.tables.support import CHASED_SOLDIERS, SMALL_TABLES


@pytest.fixture(scope="session")
def small_tables(tmp_path_factory):
    """Built once. A test that changes them takes `own_tables`."""
    need(kernel_is_built(), "the native kernel is not built")
    tablebase = open_tablebase(tmp_path_factory.mktemp("small"))
    for what in (*map(Material.parse, SMALL_TABLES), Position.from_fen(CHASED_SOLDIERS)):
        assert build(plan_for(what, tablebase))
    return tablebase


@pytest.fixture
def own_tables(small_tables):
    """A copy of them, in the place that commands look."""
    shutil.copytree(small_tables.folder.path, open_tablebase().folder.path)
    return open_tablebase()
