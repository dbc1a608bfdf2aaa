"""`xq verify`."""

from typing import Annotated

import typer

from solver.cli import options
from solver.cli.output import Code, Outcome, complain, print_json
from solver.formats.certificates import read_documents
from solver.proof import Certificate, Mode, ProofError, verify
from solver.rules import InputError
from solver.text.safe import one_line


def command(
    file: Annotated[str, typer.Argument(metavar="FILE", help="Certificates, or `-` to read them.")],
    as_json: options.Json = False,
    only: options.RecordNumber = None,
) -> None:
    """Check certificates with the Python rules alone: no search, no kernel.

    Exits with 0 if every one proves its mate, and with 1, saying where, if one does not.

    ```
    xq solve puzzles/quiet-key.txt --proof mate.json
    xq verify mate.json
    ```
    """
    outcome, number = Outcome(), 0
    for number, (place, data) in enumerate(read_documents(file), 1):
        if only not in (None, number):
            continue
        try:
            code, facts, text = _judge(data)
        except InputError as error:
            code, facts, text = Code.BAD_INPUT, {"error": f"{place}: {error}"}, ""
            complain(f"{place}: {error}")
        outcome.add(code)
        if as_json:
            print_json({"record": number, "valid": code is Code.DONE} | facts)
        elif text:
            print(one_line(f"{place}: {text}"), flush=True)
    if only and only > number:
        raise InputError(f"{file}: there is no record {only}; it has {number}")
    outcome.exit()


def _judge(data: object) -> tuple[Code, dict[str, object], str]:
    if isinstance(data, InputError):
        raise data
    try:
        proof = Certificate.from_json(data)
        longest = verify(proof)
    except ProofError as error:
        return Code.NEGATIVE, {"error": str(error)}, f"rejected: {error}"
    facts = {"fen": proof.fen, "mode": str(proof.mode), "mate": proof.mate, "longest": longest}
    how = " by checks" if proof.mode is Mode.CHECKS else ""
    return Code.DONE, facts, f"accepted: mate within {proof.mate}{how} in {proof.fen}"
