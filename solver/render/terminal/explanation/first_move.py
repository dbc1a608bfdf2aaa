"""What is said about first moves: the key, the tries, and the move that was asked about."""

from solver.render.terminal.explanation.story import Story


def key(story: Story) -> list[str]:
    facts, say = story.facts, story.say
    first = facts["main_line"][0]
    lines = [f"{story.line([first])}! {_key_kind(story)}"]
    if others := [move for move in facts["keys"] if move != first]:
        moves, length = story.moves(others), facts["mate"]
        lines.append(
            say(
                f"It is not the only key: there is also a mate in {length} by {moves}.",
                f"首着不唯一：{moves}也能在 {length} 步内成杀。",
            )
        )
    if not facts["all_keys"]:
        lines.append(say("Whether there are more keys is unknown.", "是否还有其他首着，尚属未知。"))
    elif not others:
        lines.append(say("No other first move mates as fast.", "其他首着都不能同样快地成杀。"))
    return lines


def _key_kind(story: Story) -> str:
    facts, say, defender = story.facts, story.say, story.defender
    if facts["key_kind"] == "threat":
        passed = story.after(facts["main_line"][:1]).with_side(story.position.side)
        moves, length = story.moves(facts["threat"], passed, either=True), facts["threat_mate"]
        return say(
            f"A quiet move, which threatens mate in {length} by {moves}.",
            f"不将军而叫杀：下一步走{moves}，{length} 步成杀。",
        )
    rest = facts["mate"] - 1
    return {
        "checkmate": say("Checkmate.", "将死。"),
        "stalemate": say(f"Stalemate: {defender} has no move, and loses.", f"{defender}被困毙。"),
        "check": say("A check.", "将军。"),
        "zugzwang": say(
            f"Zugzwang: it threatens no mate in {rest}, but every move of {defender}'s allows one.",
            f"等着：本身没有 {rest} 步杀的威胁，但{defender}无论怎样走都会被杀。",
        ),
        "quiet": say("A quiet move. Its threat is unknown.", "不将军；有无威胁尚属未知。"),
    }[facts["key_kind"]]


def tries(story: Story) -> list[str]:
    say, lines = story.say, []
    for item in story.facts["tries"]:
        after = story.after([item["move"]])
        move, reply = story.move(item["move"]), story.move(item["refutation"], after)
        forced = say("  (the only legal move)", "（唯一可走的着法）")
        lines.append(f"1. {move}? {reply}!{forced if len(after.legal_moves()) == 1 else ''}")
    return lines + story.unknown("tries", lines) or [say("None.", "无。")]


def verdict(story: Story) -> list[str]:
    facts, say = story.facts, story.say
    move, length = story.move(facts["move"]), facts["move_mate"]
    if not facts["move_allowed"]:
        return [
            say(
                f"{move} does not work: it is no check, and here every move must check.",
                f"{move}不成立：此题要求连将，而这步不是将军。",
            )
        ]
    if facts["works"]:
        return [say(f"{move} works: it mates in {length}.", f"{move}成立：{length} 步杀。")]
    if facts["works"] is False:
        return _failure(story, move)
    if length:
        return [
            say(
                f"{move} mates within {length}. Whether another move is faster is unknown.",
                f"{move}能在 {length} 步内成杀；是否有更快的着法，尚属未知。",
            )
        ]
    return [say(f"Whether {move} works is unknown.", f"{move}是否成立，尚属未知。")]


def _failure(story: Story, move: str) -> list[str]:
    facts, say = story.facts, story.say
    if facts["no_mate_at_all"]:
        return [say(f"{move} does not work, and nor does any move.", f"{move}不成立，别的也一样。")]
    after = story.after([facts["move"]])
    asked, slower = facts["mate"] or facts["no_mate_within"], facts["move_mate"]
    if slower:
        opening = say(
            f"{move} only mates more slowly: in {slower}, not {asked}.",
            f"{move}也能成杀，但较慢：需要 {slower} 步，而不是 {asked} 步。",
        )
    else:
        opening = say(f"{move} does not mate in {asked}.", f"{move}不能在 {asked} 步内成杀。")
    holding = story.moves(facts["refutations"], after, either=True)
    lines = [
        opening,
        say(
            f"{story.defender} holds out past move {asked} with {holding}.",
            f"{story.defender}应以{holding}，就能撑过第 {asked} 步。",
        ),
        *story.unknown("refutations", holding),
    ]
    line, within = facts["move_line"], facts["move_no_mate_within"]
    if slower:
        lines.append(say("Best play: ", "双方最佳着法：") + story.line(line))
    elif within > asked:
        lines.append(
            say(
                f"After {story.line(line)} there is no mate by move {within}. "
                "A slower one is not ruled out.",
                f"走成 {story.line(line)} 后，到第 {within} 步仍然无杀；更慢的杀法未予排除。",
            )
        )
    else:
        lines.append(say("Whether it mates more slowly is unknown.", "能否较慢成杀，尚属未知。"))
    return lines
