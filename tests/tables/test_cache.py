"""The tables that xq builds unasked stay within `XQ_CACHE_MB`."""

import time

import pytest

from solver.rules import Colour, Position
from solver.rules.goals import Goal, Question
from solver.search.endgames import build_scope_in_passing, provide, step_in_passing
from solver.search.meter import Meter
from solver.tables import cache, open_tablebase, probe, proves
from tests.support import json_lines, xq

CHARIOT = Position.from_fen("2bakab2/9/9/9/9/9/9/R8/9/3K5 w")
HORSE = Position.from_fen("3aka3/9/9/9/9/9/9/N8/9/3K5 w")
SOLDIER = Position.from_fen("3ak4/9/9/P8/9/9/9/9/9/3K5 w")

pytestmark = pytest.mark.usefixtures("native")


def sizes():
    return {file.stem: file.stat().st_size for file in open_tablebase().folder.path.glob("*.xqt")}


def test_the_first_table_that_is_built_unasked_is_announced():
    assert [notice.code for notice in provide(HORSE).notices] == ["tables-kept"]
    assert provide(SOLDIER).notices == ()
    assert all(table["cached"] for table in json_lines(xq("tables", "list", "--json").stdout))


def test_a_table_that_passes_the_limit_is_not_built(monkeypatch):
    monkeypatch.setenv("XQ_CACHE_MB", "0")
    provision = provide(HORSE)
    assert not provision.ready and provision.command == "xq tables build KNvKAA"
    assert "XQ_CACHE_MB" in provision.notices[0]
    assert sizes() == {}


def test_older_tables_make_room(monkeypatch):
    provide(CHARIOT)
    limit = sum(sizes().values())
    monkeypatch.setattr(cache, "limit_bytes", lambda: limit)
    assert provide(HORSE).ready
    assert sum(sizes().values()) <= limit
    assert probe(CHARIOT) is None and probe(HORSE) is not None


def test_a_table_goes_before_those_that_it_rests_on():
    provide(HORSE)
    cache.trim(open_tablebase().folder, sum(sizes().values()) - 1)
    assert set(sizes()) == {"KNvK", "KNvKA"}


def test_a_table_that_was_asked_for_stays():
    provide(HORSE)
    provide(SOLDIER)
    assert xq("tables", "build", "KNvKAA").returncode == 0
    cache.trim(open_tablebase().folder, 0)
    assert set(sizes()) == {"KNvK", "KNvKA", "KNvKAA"}


def test_a_table_in_use_outlasts_a_newer_one():
    provide(SOLDIER)
    folder, in_use = open_tablebase().folder, sizes()
    cache.mark_in_use(folder, since=0, seconds=60)
    provide(HORSE)
    cache.trim(folder, sum(in_use.values()))
    assert probe(SOLDIER) is not None and probe(HORSE) is None


def test_only_what_a_search_has_read_is_in_use():
    provide(SOLDIER)
    folder = open_tablebase().folder
    cache.mark_in_use(folder, since=time.monotonic() + 1, seconds=60)
    assert cache.bytes_in_use(folder) == 0
    cache.mark_in_use(folder, since=0, seconds=60)
    assert 0 < cache.bytes_in_use(folder) <= sum(sizes().values())


def test_no_bitbase_pushes_out_one_that_a_search_rests_on(monkeypatch):
    first, second = (Question(each, Colour.BLACK, Goal.HOLDS) for each in (HORSE, CHARIOT))
    scopes = [step_in_passing(question, 256).scope for question in (first, second)]
    assert build_scope_in_passing(scopes[0], Meter(), 1) and proves(first)
    folder, before = open_tablebase().folder, sizes()
    cache.mark_in_use(folder, since=0, seconds=60)
    monkeypatch.setattr(cache, "limit_bytes", lambda: sum(before.values()))
    assert not build_scope_in_passing(scopes[1], Meter(), 1)
    assert sizes() == before
    assert folder.take_notices()[-1].code == "tables-full"
