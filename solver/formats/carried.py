"""What a record's file says of it, for the JSON results of any command."""

from typing import Any

from solver.formats.record import BadRecord, Record, Scan, as_stored


def carried_json(record: Record | BadRecord) -> dict[str, Any]:
    """`tags` and `fields`. They are objects, so no name of a user's can hide a key of xq's."""
    read = as_stored(record)
    carried: dict[str, Any] = {
        "tags": dict(read.tags) if read else {},
        "fields": dict(read.extra) if read else {},
    }
    return carried | scan_json(read.scan if read else None)


def scan_json(scan: Scan | None) -> dict[str, Any]:
    if scan is None:
        return {}
    return {"uncertain": [square.iccs for square in scan.uncertain], "page": scan.page}
