"""What the page's scripts say by themselves, in the current language. They fill in the gaps."""

from solver.render.html.templates import left_open
from solver.text import say


def sentences() -> dict[str, str]:
    gaps = left_open("done", "total", "flawed", "open")
    return {
        "open": say("Open", context="button"),
        "close": say("Close"),
        "stop": say("Stop"),
        "longRequest": say("the request is too large"),
        "unreadable": say("The browser cannot read {name}.", **left_open("name")),
        # Setting up.
        "setUpHelp": say("Copy your diagram: choose a piece and then its point, or drag it there."),
        "comparePicture": say("Compare the board with your picture, and check who is to move."),
        "compareMarked": say(
            "Compare the board with your picture. The points marked ? are doubtful."
        ),
        "placeHelp": say("Now choose its point. The dots show where it may stand."),
        "heldHelp": say("Choose its new point, or the bin to remove it."),
        "removeHelp": say("Choose the pieces to remove."),
        "remove": say("Remove pieces"),
        "redMoves": say("Red to move", context="button"),
        "blackMoves": say("Black to move", context="button"),
        # Analysis.
        "thinking": say("Thinking…"),
        "thinkLonger": say("Think longer"),
        "buildTable": say("Build the table"),
        "unknown": say("Unknown", context="result"),
        "noNotes": say("Checks, threats, the key and the mating pattern are noted here."),
        "choosePoint": say("Choose a point on the board, to see who attacks it."),
        "dragToMove": say("To play a move, drag the piece, or go back to Moves."),
        "point": say("Point: {point}", **left_open("point")),
        "writingProof": say("Writing out the proof…"),
        "noProof": say("There is no proof to show for this position."),
        "defences": say("Show the defences"),
        "tryMoves": say("Try your own idea: move a piece on the board."),
        "badAddress": say("The address has no position that xq can read."),
        # Playing against xq.
        "youAreRed": say("You have Red, against the best defence. Your move."),
        "youAreBlack": say("You have Black, against the best defence. Your move."),
        "repeated": say("The position stands for the third time. Take back to vary."),
        "answering": say("xq is choosing its move…"),
        "lookingBack": say("Step to a position where you are to move, and play on from there."),
        # A collection.
        "audit": say("Audit", context="button"),
        "auditOn": say("Audit the rest"),
        "records": say("Records: {total}", **gaps),
        "audited": say("Audited {done} of {total}. Faulty: {flawed}. Undecided: {open}.", **gaps),
        "noMatch": say("No record matches."),
        "allFolders": say("all folders"),
        "suspected": say("suspected"),
        "unproved": say("Unproved", context="engine"),
        "auditLonger": say("Audit longer"),
        "auditing": say("Auditing this record…"),
        "toBuild": say("To build it:"),
        "editDiagram": say("Edit the diagram"),
        "likelyDiagram": say("Set up the likely diagram"),
        "rename": say("Rename"),
        "newTitle": say("The record's title:"),
        "more": say("Show more"),
        "mend": say("Find a mend"),
        "correct": say("Find a correction"),
        "mending": say("Looking for mends…"),
        "apply": say("Apply"),
        "undo": say("Undo the changes"),
        "mended": say("mended"),
        "keptWork": say("Your work"),
        "keptHelp": say("Audits and mends are kept on this computer until you discard them."),
        "resume": say("Go on with {name}", **left_open("name")),
        "discard": say("Discard"),
        "confirmDiscard": say(
            "Discard the audit and the mends of {name}? Mends: {mends}. This cannot be undone.",
            **left_open("name", "mends"),
        ),
    }
