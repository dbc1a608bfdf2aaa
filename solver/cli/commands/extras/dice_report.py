"""The output of `xq extras dice`."""

import json

from solver.extras.dice import Tally
from solver.text import say


def print_json(dice: int, rolls: int, totals: list[Tally]) -> None:
    rows = [
        {"total": total, "count": times, "share": share, "exact": float(exact)}
        for total, times, share, exact in totals
    ]
    print(json.dumps({"dice": dice, "rolls": rolls, "totals": rows}))


def print_chart(dice: int, rolls: int, totals: list[Tally]) -> None:
    from rich.bar import Bar
    from rich.console import Console
    from rich.table import Table

    table = Table(box=None, expand=True)
    for heading in (
        say("Total", context="dice"),
        say("Count", context="dice"),
        say("Share", context="dice"),
        say("Exact", context="dice"),
    ):
        table.add_column(heading, justify="right", no_wrap=True)
    table.add_column(ratio=1)
    most = max(row.times for row in totals)
    for total, times, share, exact in totals:
        bar = Bar(most, 0, times, color="green")
        table.add_row(str(total), str(times), _percent(share), _percent(float(exact)), bar)
    thrown = say("{count} die", plural="{count} dice", count=dice)
    print(say("{dice}, {count} roll", plural="{dice}, {count} rolls", dice=thrown, count=rolls))
    print()
    Console().print(table)


def _percent(share: float) -> str:
    """Two decimals, unless they would make a possible total look impossible."""
    return f"{100 * share:.1e}%" if 0 < share < 0.00005 else f"{share:.2%}"
