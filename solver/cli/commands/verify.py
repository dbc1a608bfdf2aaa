"""`xq verify`."""

from contextlib import closing
from typing import Annotated

import typer

from solver.analysis.verify import Accepted, Checked, verify_file
from solver.cli import options
from solver.cli.output import Code, ExitStatus, complain, error_fields, print_json
from solver.cli.progress import LiveText
from solver.proof import Certificate, Mode, ProofError
from solver.render.claims import claim_with_rules
from solver.rules.rule_sets import Rules
from solver.text import Message, say
from solver.text.safe import one_line

# A smaller certificate is checked before a progress line could be read.
_LARGE = 5000


def command(
    file: Annotated[str, typer.Argument(metavar="FILE", help="Certificates, or `-` to read them.")],
    as_json: options.Json = False,
    only: options.RecordNumber = None,
    rules: Annotated[
        Rules | None,
        typer.Option("--rules", help="Check under these rules, not those that each one names."),
    ] = None,
) -> None:
    """Check certificates with the Python rules alone: no search, no kernel.

    Exits with 0 if every one proves its claim, and with 1, saying where, if one does not. One
    that could not be checked, for lack of memory or of a table, gives 2.

    ```
    xq solve puzzles/quiet-key.txt --proof mate.json
    xq verify mate.json
    ```
    """
    status, progress = ExitStatus(), _ProgressLine()
    with closing(progress):
        for checked in verify_file(file, only, progress.show, rules):
            progress.close()
            status.add(_report(checked, as_json))
    status.exit()


class _ProgressLine(LiveText):
    def show(self, done: int, nodes: int) -> None:
        if nodes >= _LARGE:
            self.draw([say("Checked {done:,} of {nodes:,} positions", done=done, nodes=nodes)])


def _report(checked: Checked, as_json: bool) -> Code:
    result, place = checked.result, checked.place
    if isinstance(result, Accepted):
        code, facts, text = Code.DONE, result.to_json(), _acceptance(place, result)
    elif isinstance(result, ProofError):
        code, facts = Code.NEGATIVE, error_fields(str(result))
        text = say("{place}: rejected: {cause}", place=place, cause=result)
    else:
        error = Message("{place}: {cause}", place=place, cause=result)
        code, facts, text = Code.BAD_INPUT, error_fields(error), ""
        complain(error)
    if as_json:
        print_json({"record": checked.number, "valid": code is Code.DONE} | facts)
    elif text:
        print(one_line(text), flush=True)
    return code


def _acceptance(place: str, accepted: Accepted) -> str:
    proof = accepted.certificate
    if isinstance(proof, Certificate):
        if proof.mode is Mode.CHECKS:
            claim = say("mate within {moves} by checks", moves=proof.mate)
        else:
            claim = say("mate within {moves}", moves=proof.mate)
    else:
        claim = claim_with_rules(proof, accepted.longest)
        if tables := ", ".join(proof.tables()):
            claim = say("{claim} (trusting the tables {tables})", claim=claim, tables=tables)
    return say("{place}: accepted: {claim} in {fen}", place=place, claim=claim, fen=proof.fen)
