"""What is said about the play after the key: lines, defences, duals and sacrifices."""

from collections.abc import Mapping, Sequence
from typing import Any

from solver.render.terminal.explanation.story import Story

_MOST_DUALS = 6


def main_line(story: Story) -> list[str]:
    lines = [_to_the_end(story, story.facts["main_line"], 0)]
    if not story.facts["shortest"]:
        lines.append(story.say("This mates, but may not be best play.", "此变成杀，但未必最佳。"))
    return lines


def defences(story: Story, full: bool) -> list[str]:
    """A line for each defence. Unless `full`, those that are met alike share one."""
    facts, say = story.facts, story.say
    groups: dict[object, list[Mapping[str, Any]]] = {}
    for defence in facts["defences"]:
        alike = defence["move"] if full else (defence["line"][2], defence["mate"])
        groups.setdefault(alike, []).append(defence)
    after, lines = story.after(facts["main_line"][:1]), []
    for first, *others in groups.values():
        lines.append(_to_the_end(story, first["line"], 1, first["patterns"]))
        if others:
            moves = story.moves([other["move"] for other in others], after)
            lines.append("   " + say(f"The same answer meets {moves}.", f"对{moves}，着法相同。"))
    if len(facts["defences"]) == 1 and "defences" not in facts["unknown"]:
        only = story.move(facts["defences"][0]["move"], after)
        return [say(f"{only} is the only legal move.", f"{story.defender}只有{only}可走。")]
    return lines + story.unknown("defences", lines)


def duals(story: Story, full: bool) -> list[str]:
    """The choices on the main line first, then those nearest the key."""
    facts, say = story.facts, story.say
    if facts["mate"] == 1:
        return []
    main = facts["main_line"]
    found = sorted(facts["duals"], key=lambda dual: dual["after"] != main[: len(dual["after"])])
    lines = []
    for dual in found if full else found[:_MOST_DUALS]:
        before, length = story.line(dual["after"]), dual["mate"]
        moves = story.moves(dual["moves"], story.after(dual["after"]), either=True)
        lines.append(
            say(
                f"After {before}: mate in {length} by {moves}.",
                f"{before} 之后：{moves}，都是 {length} 步杀。",
            )
        )
    if more := len(found) - len(lines):
        lines.append(say(f"And {more} more: --full lists them.", f"另有 {more} 处，见 --full。"))
    if "duals" not in facts["unknown"] and not facts["all_duals"]:
        lines.append(
            say(
                "The solution is too large to search whole: duals far from the key are unknown.",
                "变化太多，未能全部检查：较深处是否多解，尚属未知。",
            )
        )
    return lines + story.unknown("duals", lines) or [say("None.", "无。")]


def sacrifices(story: Story) -> list[str]:
    say, main, lines = story.say, story.facts["main_line"], []
    for item in story.facts["sacrifices"]:
        ply = item["ply"]
        move = story.line(main[:ply], ply - 1)
        piece = story.words.piece(story.position.side, item["piece"], item["square"])
        if item["accepted"]:
            reply = story.move(main[ply], story.after(main[:ply]))
            lines.append(
                say(f"{move} gives up {piece} to {reply}.", f"{move} 弃 {piece}，被{reply}吃去。")
            )
        else:
            lines.append(say(f"{move} offers {piece}.", f"{move} 献 {piece}。"))
    return lines


def _to_the_end(
    story: Story, line: Sequence[str], first_ply: int, names: Sequence[str] = ()
) -> str:
    """A line, how it ends, and its headline pattern if that says more."""
    status = story.after(line).status()
    notes = [story.words.ending(status)]
    for pattern in story.facts["pattern_lines"]:
        if pattern["chinese"] in names[:1] and pattern["english"].lower() != status:
            notes.append(story.say(pattern["english"], pattern["chinese"]))
    note = story.say(f"  ({', '.join(notes)})", f"（{'，'.join(notes)}）")
    return story.line(line, first_ply) + note
