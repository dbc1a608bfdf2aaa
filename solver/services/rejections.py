"""What becomes of a record whose mate the checker rejects."""

from solver.formats import BadRecord, Record
from solver.proof import ProofError
from solver.runtime.inputs import failed
from solver.text import Message


def rejection(error: ProofError) -> Message:
    """A false mate is a fault in xq. It is reported as one, and the mate is never shown."""
    return Message(
        "internal error: the checker rejects the proof: {error}", code="proof-rejected", error=error
    )


def rejected(record: Record, error: ProofError) -> BadRecord:
    return failed(record, rejection(error))
