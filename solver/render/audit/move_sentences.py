"""The sentence for each kind of finding on a move of a line."""

from solver.analysis.audit.results import Code, Finding
from solver.proof import Mode
from solver.render.audit import clauses
from solver.render.audit.telling import Telling
from solver.render.terminal.repetition import offence_name
from solver.rules.game import Game
from solver.rules.names import side_name
from solver.rules.rule_sets import Rules, rules_name
from solver.text import say
from solver.text.phrasing import one_of


def on_a_printed_move(telling: Telling, finding: Finding) -> str:
    move, length = telling.printed_move(finding.ply), finding.length
    known = clauses.who_wins(finding.outcome) if finding.outcome else None
    match finding.code:
        case Code.QUIET_MOVE:
            return say("{move} is no check, and every move has to be.", move=move)
        case Code.MISSES_MATE:
            return _misses_mate(telling, finding, move)
        case Code.OVERLOOKED_DEFENCE:
            return _overlooked_defence(telling, finding)
        case Code.RESULT_CHANGES:
            return say(
                "Given as {claimed}, but after {move}, {known}.",
                claimed=telling.claimed(),
                move=move,
                known=known,
            )
        case Code.WIN_GIVEN_AWAY:
            return _win_given_away(telling, finding, move, known)
        case Code.MARKED_MISTAKE:
            return say(
                "The result changes along the line, and the book itself marks {move} as a mistake.",
                move=move,
            )
        case Code.MISSED_MATE:
            return say("It is plainest after {move}, when {known}.", move=move, known=known)
        case Code.SLOWER_MOVE if finding.line:
            return _slower_move(telling, move, telling.first_of_evidence(finding), length)
        case Code.SLOWER_MOVE:
            return say("{move} is not the fastest.", move=move)
        case Code.WEAKER_DEFENCE:
            defence = telling.first_of_evidence(finding)
            return say(
                "{move} is not the best defence: {defence} lasts longer.",
                move=move,
                defence=defence,
            )
        case _:
            return _repetition(telling, finding, move)


def illegal_move(telling: Telling, finding: Finding) -> str:
    if finding.text in finding.reason:
        return say(
            "{side}'s move {number} cannot be played: {reason}.",
            side=side_name(telling.mover(finding.ply)),
            number=(finding.ply + 1) // 2,
            reason=finding.reason,
        )
    move = telling.numbered_move(finding.ply, finding.text)
    return say("{move} cannot be played: {reason}.", move=move, reason=finding.reason)


def dual(telling: Telling, finding: Finding) -> str:
    before = telling.evidence(finding)[: finding.ply - 1]
    others = [
        telling.move(other, before)
        for dual in telling.entry.duals
        if dual.ply == finding.ply
        for other in dual.others
    ]
    assert finding.move is not None
    number, move = (finding.ply + 1) // 2, telling.move(finding.move, before)
    if telling.entry.duals_in == "line" and telling.entry.printed:
        return say(
            "Dual at move {number} of the proved line: {others} as well as {move}.",
            number=number,
            others=one_of(others),
            move=move,
        )
    return say(
        "Dual at move {number}: {others} as well as {move}.",
        number=number,
        others=one_of(others),
        move=move,
    )


def _misses_mate(telling: Telling, finding: Finding, move: str) -> str:
    length = finding.length
    if finding.defence is None:
        return say("{move} misses the mate in {length}.", move=move, length=length)
    defender = side_name(telling.mover(finding.ply + 1))
    defence = telling.move(finding.defence, telling.entry.printed[: finding.ply])
    if length is None:
        return say(
            "{move} loses the mate by checks: {defender} answers {defence}.",
            move=move,
            defender=defender,
            defence=defence,
        )
    return say(
        "{move} misses the mate in {length}: {defender} answers {defence}.",
        move=move,
        length=length,
        defender=defender,
        defence=defence,
    )


def _overlooked_defence(telling: Telling, finding: Finding) -> str:
    move, defence = telling.printed_move(finding.ply + 1), telling.first_of_evidence(finding)
    if finding.length is None:
        return say(
            "The printed line wins only because {move} is a mistake: {defence} holds.",
            move=move,
            defence=defence,
        )
    return say(
        "The printed line is in time only because {move} is a mistake: "
        "{defence} holds out past move {length}.",
        move=move,
        defence=defence,
        length=finding.length,
    )


def _win_given_away(telling: Telling, finding: Finding, move: str, known: str | None) -> str:
    if not telling.entry.claim.readings:
        return say("The diagram is won, but after {move}, {known}.", move=move, known=known)
    if finding.instead is None:
        return say("The win is gone after {move}: {known}.", move=move, known=known)
    instead = telling.move(finding.instead, telling.entry.printed[: finding.ply - 1])
    if known is None:
        return say(
            "{move} misses the mate by checks that {instead} begins.", move=move, instead=instead
        )
    return say(
        "{move} misses the win, which {instead} keeps: now {known}.",
        move=move,
        instead=instead,
        known=known,
    )


def _slower_move(telling: Telling, move: str, faster: str, length: int | None) -> str:
    if telling.solution.mode is Mode.CHECKS:
        return say(
            "{move} is not the fastest by checks: {faster} mates in {length} from there.",
            move=move,
            faster=faster,
            length=length,
        )
    return say(
        "{move} is not the fastest: {faster} mates in {length} from there.",
        move=move,
        faster=faster,
        length=length,
    )


def _repetition(telling: Telling, finding: Finding, move: str) -> str:
    game, chosen = (
        Game.of(telling.position, telling.entry.printed[: finding.ply]),
        telling.entry.chosen_rules,
    )
    rulings = {
        rules: repetition.ruling
        for rules in ([chosen] if chosen else Rules)
        if (repetition := game.repetition(rules)) and not repetition.disputed
    }
    for ruling in rulings.values():
        if ruling.loser:
            agreeing = [rules for rules, each in rulings.items() if each.loser is ruling.loser]
            return say(
                "After {move}, {side} loses by {offence} under {rules}.",
                move=move,
                side=side_name(ruling.loser),
                offence=offence_name(ruling.why),
                rules=rules_name(*agreeing),
            )
    return say("After {move}, a position repeats.", move=move)
