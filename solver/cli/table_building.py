"""What `xq tables build` prints: the estimate, the progress, and a line for each table."""

import math
import sys
import time
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from solver.analysis.tables.chinese import WantedBitbase, chinese_bitbases
from solver.analysis.tables.selection import Selection, WantedTable, is_material, prepare
from solver.cli.output import Code, ExitStatus, complain, error_fields, print_json, warn
from solver.cli.progress import ProgressBar, progress_bar
from solver.rules import InputError, Rules
from solver.rules.material import Material
from solver.runtime.workers import all_cores
from solver.search.endgames.building import missing_kernel
from solver.search.endgames.planning import Cost, cost_of
from solver.search.meter import Meter
from solver.tables import open_tablebase
from solver.text import Message, say
from solver.text.amounts import duration_text, size_text
from solver.text.safe import one_line

if TYPE_CHECKING:
    from solver.formats import Record
    from solver.search.endgames.scheduling import Built

_MOST_NAMED_OVER_LIMIT = 10
_STEPS = 1000


class TableBuilding:
    def __init__(self, limit: float | None, jobs: int | None, as_json: bool, rules: Rules) -> None:
        self.status, self._rules = ExitStatus(), rules
        self._tablebase, self._as_json = open_tablebase(), as_json
        self._orders = Selection(self._tablebase, limit)
        self._limit, self._threads = limit, jobs or all_cores()

    def gather(self, what: Sequence[str], format: str | None, encoding: str | None) -> None:
        """Raises `InputError` for a bad argument. A bad record is only reported."""
        for name in filter(is_material, what):
            self._orders.add_material(Material.parse(name))
        for record in self._records(what, format, encoding):
            self._orders.add_record(record)

    def run_for(
        self, seconds: float, what: Sequence[str], format: str | None, encoding: str | None
    ) -> None:
        """Gather and build in one, within `seconds`."""
        from solver.analysis.tables.wants import wants_of
        from solver.search.endgames.scheduling import Schedule
        from solver.search.endgames.wants import WantedPlan

        if refusal := missing_kernel():
            raise InputError(refusal)
        meter = Meter(seconds)
        schedule = Schedule(self._tablebase, meter, self._threads)
        self.gather(list(filter(is_material, what)), format, encoding)
        self._report_passed_over()
        for order in filter(self._is_possible, self._orders.wanted()):
            schedule.add(WantedPlan(plan, math.inf) for plan in order.plans)
        for record in self._records(what, format, encoding):
            schedule.add(wants_of(record, self._tablebase, self._limit, self._rules))
            if meter.is_late():
                break
        with progress_bar(say("Building"), _STEPS) as bar:
            for built in schedule.run(
                lambda: bar.move_to(_STEPS * min(1, meter.seconds / seconds))
            ):
                self._warn()
                self._report_built(built)
        self._warn()

    def _records(
        self, what: Sequence[str], format: str | None, encoding: str | None
    ) -> Iterator["Record"]:
        if sources := [source for source in what if not is_material(source)]:
            from solver.cli.sources import Reading, good_records  # A material needs no reader.

            records = Reading(format=format, encoding=encoding).inputs(sources).records()
            yield from good_records(records, self.status, self._as_json, quiet=True)

    def run(self, *, only_estimate: bool) -> None:
        self._report_passed_over()
        orders = [order for order in self._orders.wanted() if self._is_possible(order)]
        cost = prepare(self._tablebase, orders, self._threads)
        self._warn()
        is_chinese = self._rules is Rules.CHINESE
        bitbases = chinese_bitbases(self._tablebase, orders) if is_chinese else []
        if cost.parts:
            if not only_estimate and (refusal := missing_kernel()):
                raise InputError(refusal)
            self._announce(cost)
        if only_estimate:
            for order in orders:
                self._report(order, "missing" if order.missing else "present")
            self._add_bitbases(bitbases, only_estimate=True)
            return
        # The bar moves by estimated seconds.
        self._seconds_done, self._seconds_in_all = 0.0, cost.seconds
        with progress_bar(say("Building"), _STEPS) as bar:
            for order in orders:
                self._build(order, bar)
        self._add_bitbases(bitbases, only_estimate=False)

    def _add_bitbases(self, bitbases: Sequence[WantedBitbase], *, only_estimate: bool) -> None:
        for wanted in bitbases:
            if refusal := wanted.refusal():
                self.status.add(Code.BAD_INPUT)
                complain(refusal)
            elif wanted.is_built:
                if not only_estimate:
                    wanted.build(self._threads)  # One that was only cached is kept from now on.
                self._report_bitbase(wanted, "present", Message("already built"))
            elif only_estimate:
                time_needed = duration_text(wanted.cost.seconds / self._threads)
                self._report_bitbase(
                    wanted, "missing", Message("about {time} to build", time=time_needed)
                )
            else:
                began = time.monotonic()
                wanted.build(self._threads)
                time_taken = duration_text(time.monotonic() - began)
                self._report_bitbase(wanted, "built", Message("built in {time}", time=time_taken))
            self._warn()

    def _report_bitbase(self, wanted: WantedBitbase, status: str, state: Message) -> None:
        if self._as_json:
            print_json(_fields(wanted, status))
        else:
            _print_line(wanted, state)

    def _is_possible(self, order: WantedTable) -> bool:
        refusal = order.refusal()
        if refusal:
            self.status.add(Code.BAD_INPUT)
            complain(refusal)
            if self._as_json:
                print_json(_fields(order, "refused") | error_fields(refusal))
        return refusal is None

    def _report_passed_over(self) -> None:
        for material in self._orders.needless:
            warn(say("{table} needs no table: it is always a draw", table=material))
        over_limit = self._orders.over_limit()
        for order in over_limit[:_MOST_NAMED_OVER_LIMIT]:
            notice = say(
                "{table} is passed over: its {positions} positions are above --limit",
                table=order.name,
                positions=f"{order.positions:,}",
            )
            warn(notice)
        if more := len(over_limit[_MOST_NAMED_OVER_LIMIT:]):
            notice = say(
                "{count} larger table is passed over too",
                plural="{count} larger tables are passed over too",
                count=more,
            )
            warn(notice)
        if self._orders.unfit_records:
            notice = say(
                "no table can hold {count} record: it has too many pieces, or misplaced ones",
                plural="no table can hold {count} records: they have too many pieces, or misplaced "
                "ones",
                count=self._orders.unfit_records,
            )
            warn(notice)
        if self._as_json:
            for order in over_limit:
                print_json(_fields(order, "passed-over"))

    def _announce(self, cost: Cost) -> None:
        estimate = say(
            "To build in {folder}: about {time}, {disk} on disk and {memory} of memory.",
            folder=self._tablebase.folder.path,
            time=duration_text(cost.seconds),
            disk=size_text(cost.disk_bytes),
            memory=size_text(cost.memory_bytes),
        )
        print(one_line(estimate), file=sys.stderr if self._as_json else sys.stdout, flush=True)

    def _build(self, order: WantedTable, bar: ProgressBar) -> None:
        def show(seconds: float) -> None:
            bar.move_to(_STEPS * min(1, (self._seconds_done + seconds) / self._seconds_in_all))

        cost, began = cost_of(order.missing, self._threads), time.monotonic()
        # Even with nothing missing: a table that was only cached is kept from now on.
        order.build(self._threads, show if cost.seconds else None)
        self._seconds_done += cost.seconds
        self._warn()
        self._report(order, "built" if cost.parts else "present", time.monotonic() - began)

    def _report(self, order: WantedTable, status: str, seconds: float = 0.0) -> None:
        cost = cost_of(order.missing, self._threads)
        if self._as_json:
            spent = {"estimate": cost._asdict()} if cost.parts else {"seconds": round(seconds, 3)}
            print_json(_fields(order, status) | spent)
            return
        lines = {
            "built": Message("built in {time}", time=duration_text(seconds)),
            "present": Message("already built"),
            "missing": Message("about {time} to build", time=duration_text(cost.seconds)),
        }
        _print_line(order, lines[status])

    def _report_built(self, built: "Built") -> None:
        if self._as_json:
            status = "built" if built.is_complete else "unfinished"
            print_json(_fields(built, status) | {"seconds": round(built.seconds, 3)})
        elif built.is_complete:
            _print_line(built, Message("built in {time}", time=duration_text(built.seconds)))
        else:
            _print_line(built, Message("the time ended; the next build goes on from here"))

    def _warn(self) -> None:
        for notice in self._tablebase.take_notices():
            warn(notice)


def _print_line(table: "WantedTable | WantedBitbase | Built", state: Message) -> None:
    line = say(
        "{table} ({positions} positions): {state}",
        table=table.name,
        positions=f"{table.positions:,}",
        state=state,
    )
    print(line, flush=True)


def _fields(order: "WantedTable | WantedBitbase | Built", status: str) -> dict[str, object]:
    return {"table": order.name, "positions": order.positions, "status": status}
