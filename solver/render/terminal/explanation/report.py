"""The whole text: the result, then a section for each part of the explanation."""

from collections.abc import Callable, Mapping

from solver.render.terminal.explanation import first_move, mate, solution
from solver.render.terminal.explanation.story import Story, wrapped
from solver.rules import Move, Position, Square

DrawBoard = Callable[[Position, Mapping[Square, str]], str]


def explanation_text(story: Story, draw: DrawBoard, *, full: bool, bold: bool) -> str:
    """`draw` draws a board with marks. `full` leaves nothing out of long lists."""
    facts, say = story.facts, story.say
    line = facts["main_line"]
    first = facts.get("move") or (line[0] if line else None)
    marks = dict(zip(Move.of(first), ("[]", "()"), strict=True)) if first else {}
    blocks = [draw(story.position, marks), wrapped(_result(story))]

    def add(heading: str, lines: list[str], board: str = "") -> None:
        if lines:
            shown = f"\x1b[1m{heading}\x1b[0m" if bold else heading
            blocks.append("\n".join(filter(None, [shown, board, *(wrapped(s, 2) for s in lines)])))

    if "move" in facts:
        add(say("Your move", "所问着法"), first_move.verdict(story))
    if line:
        add(say("Key", "正解"), first_move.key(story))
        add(say("Main line", "主变"), solution.main_line(story))
        add(say("Defences", "应着"), solution.defences(story, full))
    if line or facts["result"] == "no-mate":
        add(
            say("Tries (each fails to just one defence)", "试着（只有一种应法能解）"),
            first_move.tries(story),
        )
    if line:
        add(say("Duals", "后续多解"), solution.duals(story, full))
        add(say("Sacrifices", "弃子"), solution.sacrifices(story))
        add(
            say("The mate", "杀局"), mate.picture(story), draw(story.after(line), mate.marks(story))
        )
        add(say("Patterns", "杀法"), mate.patterns(story))
        add(say("Difficulty (a heuristic)", "难度（估计）"), mate.difficulty(story))
    if facts["unknown"]:
        advice = "The budget ran out before everything was proved: try a larger --time."
        blocks.append(say(advice, "搜索预算用完，尚有未证明之处：可加大 --time 再试。"))
    return "\n\n".join(blocks)


def _result(story: Story) -> str:
    facts, say, side = story.facts, story.say, story.attacker
    length, lower, checks = facts["mate"], facts["no_mate_within"], facts["mode"] == "checks"
    kind = say("mate by checks", "连将杀") if checks else say("mate", "杀")
    if facts["shortest"]:
        task = story.words.task(story.position.side, length, checks)
        return task + say(", and no faster.", "，已证明最短。")
    if length:
        return say(
            f"{side} has a {kind} in at most {length}, and none within {lower}. "
            "The shortest is unknown.",
            f"{side}先行，至多 {length} 步{kind}，{lower} 步内不能成杀；最短步数未知。",
        )
    if not story.position.has_legal_move():
        return say(f"{side} has no legal move, and has lost.", f"{side}无着可走，已经告负。")
    if facts["no_mate_at_all"]:
        return say(f"{side} has no {kind} of any length.", f"{side}无论多少步都没有{kind}。")
    if facts["result"] == "no-mate":
        return say(f"{side} has no {kind} within {lower}.", f"{side}在 {lower} 步内没有{kind}。")
    return say(
        f"Unknown: {side} has no {kind} within {lower}, but a longer one may exist.",
        f"未知：{side}在 {lower} 步内没有{kind}，但可能有更长的杀法。",
    )
