"""What the page's script says, in the current language. It fills in the gaps."""

from solver.render.html.templates import left_open
from solver.text import say


def script_sentences() -> dict[str, str]:
    gaps = left_open("number", "solved", "total", "defender", "move", "reply", "left", "names")
    return {
        "puzzle": say("Puzzle {number}", **gaps),
        "solvedPuzzle": say("Puzzle {number}, solved", **gaps),
        "seenPuzzle": say("Puzzle {number}, answer seen", **gaps),
        "progress": say("{solved} of {total} solved", **gaps),
        "clearQuestion": say("Clear all your marks in this book? It has {total}.", **gaps),
        "begin": say("Choose a piece, then where it goes."),
        "beginInCheck": say("You are in check. Your move must answer it."),
        "stuck": say("That piece has no legal move."),
        "stuckInCheck": say("You are in check, and that piece cannot help."),
        "illegal": say("That move is not legal."),
        "illegalInCheck": say("You are in check, and that move is no legal answer."),
        "right": say("Right. {defender} answers {reply}. Now mate in {left}.", **gaps),
        "rightInCheck": say(
            "Right. {defender} answers {reply}, and you are in check. Now mate in {left}.", **gaps
        ),
        "checkmate": say("Checkmate. Well done!"),
        "stalemate": say("Stalemate: {defender} has no move, and loses. Well done!", **gaps),
        "copied": say("That is the mate. You had seen the answer, so it is not marked as solved."),
        "refuted": say("{move} does not mate in {left}: {defender} answers {reply}.", **gaps),
        "slower": say(
            "{move} mates too, but after {reply} it takes one move more. Find the faster way.",
            **gaps,
        ),
        "held": say(
            "That does not mate in {left}: the arrow shows how {defender} holds out.", **gaps
        ),
        "missed": say("That does not mate in {left}.", **gaps),
        "barred": say("That is not a check. In this puzzle every move must check."),
        "hintPiece": say("Move the marked piece."),
        "hintMove": say("Play {move}.", **gaps),
        "shown": say("The solution. Step through it with the buttons or the arrow keys."),
        "pattern": say("Pattern: {names}", **gaps),
        **_drill_sentences(),
    }


def _drill_sentences() -> dict[str, str]:
    gaps = left_open("defender", "move", "reply", "left", "fastest", "piece")
    return {
        "loading": say("One moment…"),
        "noTables": say("This drill needs a newer browser, and the whole file."),
        "beginWin": say("Play on to the mate. Every move that keeps the win is accepted."),
        "beginHold": say("Hold for {left} moves. Checks and chases do not count.", **gaps),
        "winsSlower": say(
            "{move} still wins, but more slowly. {defender} answers {reply}. "
            "Now mate in {left}, where it could be {fastest}.",
            **gaps,
        ),
        "winsByRule": say(
            "{move} still wins, but only because {defender} may not check for ever. "
            "{defender} answers {reply}.",
            **gaps,
        ),
        "holds": say("That holds. {defender} plays {reply}. Moves to go: {left}.", **gaps),
        "holdsUncounted": say(
            "That holds, but a check or a chase does not count. {defender} plays {reply}. "
            "Moves to go: {left}.",
            **gaps,
        ),
        "letsGo": say("{move} lets the win go: {defender} holds with {reply}.", **gaps),
        "losesPiece": say("{move} lets the win go: {reply} takes the {piece}.", **gaps),
        "getsMated": say(
            "{move} loses: {defender} mates in {left}, starting with {reply}. Step on to see how.",
            **gaps,
        ),
        "losesByRule": say(
            "{move} loses: after {reply} only perpetual check would put off the mate, "
            "and that is forbidden.",
            **gaps,
        ),
        "unproved": say(
            "After {move} the result hangs on a long chase, and is not proved. Find a surer move.",
            **gaps,
        ),
        "perpetualCheck": say("Perpetual check loses: it holds no draw. Go back and vary."),
        "perpetualChase": say("A perpetual chase loses: it holds no draw. Go back and vary."),
        "wonByRule": say(
            "{defender} has repeated in a forbidden way, and loses. Well done!", **gaps
        ),
        "repeated": say("The position stands for the third time: a draw. Well done!"),
        "disarmed": say("{defender} has nothing left to mate with. Well done!", **gaps),
        "heldOut": say("You have held for {left} moves. Well done!", **gaps),
        "copiedDrill": say("That is it. You had seen the answer, so it is not marked as solved."),
    }
