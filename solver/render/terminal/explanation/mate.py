"""What is said about the end: the mating picture, the patterns and the grade."""

from collections.abc import Mapping
from typing import Any

from solver.render.terminal.explanation.story import Story
from solver.render.terminal.position import ANSWER, SUBJECT
from solver.rules import Square
from solver.text.phrasing import counted


def marks(story: Story) -> dict[Square, str]:
    """The mated general, and every attacker that the text names."""
    end = story.facts["picture"]
    attacks = [
        *end["checks"],
        *(attack for flight in end["flights"] for attack in flight["covered_by"]),
        *(pin["by"] for pin in end["pins"]),
    ]
    found = {Square.of(attack["square"]): ANSWER for attack in attacks}
    return found | {Square.of(end["general"]): SUBJECT}


def picture(story: Story) -> list[str]:
    end, say, words = story.facts["picture"], story.say, story.words
    defender = story.position.side.opponent
    general = words.piece(defender, "general", end["general"])
    if checks := words.listed([_attack(story, check) for check in end["checks"]]):
        lines = [say(f"{general.capitalize()} is in check from {checks}.", f"{checks}将军。")]
    else:
        lines = [say(f"{general.capitalize()} is not in check.", f"{general}未被将军。")]
    return lines + [_flight(story, flight) for flight in end["flights"]] + _pins(story)


def _flight(story: Story, flight: Mapping[str, Any]) -> str:
    say, square = story.say, flight["square"]
    occupant = story.after(story.facts["main_line"]).piece_at(square)
    by = story.words.listed([_attack(story, attack) for attack in flight["covered_by"]])
    if occupant is None:
        return say(f"{square} is covered by {by}.", f"{square} 受控于 {by}。")
    if flight["blocked_by"]:
        return say(
            f"{square} is blocked by its own {occupant.kind}.",
            f"{square} 被己方的{occupant.character}堵住。",
        )
    return say(
        f"{square} holds a {occupant.kind}, which is protected by {by}.",
        f"{square} 的{occupant.character}有 {by}保护，不能吃。",
    )


def _pins(story: Story) -> list[str]:
    """One line for all the moves of a piece that the same attacker forbids."""
    groups: dict[tuple[str, str], list[str]] = {}
    for pin in story.facts["picture"]["pins"]:
        piece = story.words.piece(story.position.side.opponent, pin["piece"], pin["square"])
        by = story.words.piece(story.position.side, pin["by"]["piece"], pin["by"]["square"])
        groups.setdefault((piece, by), []).append(pin["to"])
    lines = []
    for (piece, by), squares in groups.items():
        to = story.words.listed(squares, either=True)
        lines.append(
            story.say(
                f"{piece.capitalize()} cannot go to {to}: that exposes the general to {by}.",
                f"{piece}受 {by}牵制，不能走到 {to}。",
            )
        )
    return lines


def _attack(story: Story, attack: Mapping[str, Any]) -> str:
    piece = story.words.piece(story.position.side, attack["piece"], attack["square"])
    if screen := attack["screen"]:
        return piece + story.say(f" (over {screen})", f"（炮架在 {screen}）")
    if attack["piece"] == "general":
        return piece + story.say(" (across the open file)", "（将帅不能照面）")
    return piece


def patterns(story: Story) -> list[str]:
    """Each pattern, with a line that shows it if the main line does not."""
    facts, say, lines = story.facts, story.say, []
    for pattern in facts["pattern_lines"]:
        name = story.words.pattern(pattern["chinese"], pattern["english"])
        if pattern["line"] != facts["main_line"]:
            name += say(", in ", "，见 ") + story.line(pattern["line"])
        lines.append(name)
    return lines + story.unknown("patterns", lines) or [say("None with a name.", "无定名杀法。")]


def difficulty(story: Story) -> list[str]:
    grade, say = story.facts["difficulty"], story.say
    features = grade["features"]
    moves, quiet, given = (features[k] for k in ("moves", "later_quiet_moves", "sacrifices"))
    reasons = [
        (moves, say(counted(moves, "move"), f"{moves} 步")),
        (features["quiet_key"], say("a quiet key", "首着不将军")),
        (features["retreating_key"], say("a key that retreats", "首着后退")),
        (quiet, say(counted(quiet, "later quiet move"), f"其后 {quiet} 步不将军")),
        (given, say(counted(given, "sacrifice"), f"弃 {given} 子")),
    ]
    why = say(", ", "，").join(text for present, text in reasons if present)
    level, name = grade["level"], story.words.grade(grade["level"], grade["name"])
    return [say(f"{name.capitalize()}, {level} of 5: {why}.", f"{name}（{level}/5）：{why}。")]
