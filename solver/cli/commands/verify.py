"""`xq verify`."""

from contextlib import closing
from typing import Annotated

import typer

from solver.analysis.verify import Accepted, Checked, verify_file
from solver.cli import options
from solver.cli.output import Code, ExitStatus, complain, error_fields, print_json
from solver.cli.progress import LiveText
from solver.proof import Certificate, Checker, Claim, Mode, Proof, ProofError
from solver.render.claims import claim_with_rules
from solver.rules.rule_sets import Rules
from solver.text import Message, say
from solver.text.phrasing import one_of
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
    checker: Annotated[
        Checker | None,
        typer.Option("--checker", help="By default the native one, if it is built."),
    ] = None,
) -> None:
    """Check certificates with the rules alone: no search, no kernel.

    Exits with 0 if every one proves its claim, and with 1, saying where, if one does not. One
    that could not be checked, for lack of memory or of a table, gives 2.

    ```
    xq solve puzzles/quiet-key.txt --proof mate.json
    xq verify mate.json
    ```
    """
    status, progress = ExitStatus(), _ProgressLine()
    with closing(progress):
        for checked in verify_file(file, only, progress.show, rules, checker):
            progress.close()
            status.add(_report(checked, as_json))
    status.exit()


class _ProgressLine(LiveText):
    def show(self, done: int) -> None:
        if done >= _LARGE and done % _LARGE == 0:
            self.draw([say("Checked {done:,} positions", done=done)])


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
    if proof.claim is Claim.NO_MATE:
        claim = _no_mate(proof)
    elif accepted.shortest:
        claim = say("{mate}, the shortest,", mate=_mate(proof))
        if proof.keys:
            claim = say("{claim} only by {keys},", claim=claim, keys=one_of(sorted(proof.keys)))
    elif isinstance(proof, Certificate) or (proof.mate and proof.mode is Mode.CHECKS):
        claim = _mate(proof)
    else:
        claim = claim_with_rules(proof, accepted.longest)
    if tables := ", ".join(accepted.tables):
        claim = say("{claim} (trusting the tables {tables})", claim=claim, tables=tables)
    return say("{place}: accepted: {claim} in {fen}", place=place, claim=claim, fen=proof.fen)


def _mate(proof: Proof) -> str:
    if proof.mode is Mode.CHECKS:
        return say("mate within {moves} by checks", moves=proof.mate)
    return say("mate within {moves}", moves=proof.mate)


def _no_mate(proof: Proof) -> str:
    moves, by_checks = proof.no_mate_within, proof.mode is Mode.CHECKS
    if moves is None:
        claim = say("no mate by checks at all") if by_checks else say("no mate at all")
    elif by_checks:
        claim = say("no mate by checks within {moves}", context="certificate", moves=moves)
    else:
        claim = say("no mate within {moves}", context="certificate", moves=moves)
    if proof.keys:
        return say("{claim}, unless by {keys},", claim=claim, keys=one_of(sorted(proof.keys)))
    return claim
