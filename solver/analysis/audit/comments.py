"""What an author says of a move: that it is a mistake, or what its line leads to."""

import re

from solver.analysis.audit.claiming import books_lines
from solver.analysis.audit.phrases import plain
from solver.formats import MoveNode, Record
from solver.proof import Value

_MISTAKE_MARKS = ("?", "??", "$2", "$4")
_MISTAKE_WORDS = (
    r"^\s*\?(?!!)|[错錯败敗劣失漏软軟][着招手]|失[误誤]|疑[问問]手|^\s*[误誤]\W*$"
    r"|\b(?:mistake|blunder|sai lam|(?:bad|poor|wrong) move)\b"
)
_CORRECTION = r"[应應]改?走"
_SENTENCE_END = r"[.;!。\n]"
_CLAUSE_END = r"[,:、()\[\]]"
#: From such a word on, a sentence is about other moves, or about what might be.
_ASIDE = (
    r"[如若倘假否另改应應误誤但虽雖则則才]|只要|不变|以为|有望"
    r"|\b(?:if|unless|should|would have|could|cannot|instead|otherwise|but|after|with|not|no|neu)\b"
)
#: The comment reports another author's result to dispute it, or one under other rules.
_DISPUTE = (
    r"[实實][误誤际際则則可为為]|其[实實]|[规規][则則]|棋[规規]|只是.方的|[违違]例|[长長][将將杀殺捉]"
    r"|\b(?:however|actual(?:ly)?|in fact|rules?|illegal|perpetual|seem(?:s|ed)?)\b"
)
_NEGATION = r"[不难未无無非没沒]"
_GAIN = r"(?:再|[必可亦也仍速巧例即])*(?:[得抽]|捉死)[一双]?[士仕象相马炮车兵卒子]"
#: Each ends its clause, and its group is the side that has the result.
_FORMS = (
    (Value.WIN, rf"([红黑])方?(?:{_GAIN})?[必可亦也仍速巧例即获]*胜[定棋局]?$"),
    (Value.WIN, r"\bvictory (?:to|for) (red|black)$"),
    (Value.WIN, r"\b(red|black) (?:will |definitely |also )?(?:wins?|won)(?: now)?$"),
    (Value.WIN, r"\b(red|black) (?:is|would be) guaranteed victory$"),
    (Value.WIN, r"\b(do|den|xanh) thang$"),
    (Value.LOSS, r"([红黑])方?(?:[丢失][士仕象相马炮车子])?[必亦也仍即]*(?:[负输败]|被困毙)定?$"),
    (Value.LOSS, r"\b(red|black|do|den|xanh) (?:loses|thua)$"),
    (Value.DRAW, r"()(?<![有求谋謀争爭言讲講提温溫调調平缓緩柔欲])和[棋局定]?$"),
    (Value.DRAW, r"()(?:^|[^a-z ] ?|\b(?:is a|still a|also a|^a|rapid) )(?:drawn?|hoa)$"),
)
_SOMEONE_WINS = r"(?<![取获求谋謀争爭可能致制优優])胜定?$"
_DECISIVE = r"[胜负败输]"
_LONGEST_RESULT = 16
_SCORES = {"1-0": Value.WIN, "0-1": Value.LOSS, "1/2-1/2": Value.DRAW, "½-½": Value.DRAW}
_BLACK = ("黑", "black", "den", "xanh")


def marked_plies(record: Record) -> tuple[int, ...]:
    """The plies of the main line, from 1, that the record may be calling mistakes."""
    marked, node = [], record.root
    for ply in range(1, len(record.main_line()) + 1):
        node = node.children[0]
        if _may_be_marked(node):
            marked.append(ply)
    return tuple(marked)


def _may_be_marked(node: MoveNode) -> bool:
    pattern = f"{_MISTAKE_WORDS}|{_CORRECTION}"
    lines = map(plain, books_lines(node.comment))
    return _has_mark(node) or any(re.search(pattern, line) for line in lines)


def is_surely_marked(node: MoveNode) -> bool:
    """Whether a mark or the comment's first words call this very move a mistake."""
    return _has_mark(node) or any(re.search(_MISTAKE_WORDS, each) for each in _clauses(node)[:1])


def stated_results(node: MoveNode) -> frozenset[Value]:
    """For Red, each result that the comment may mean. Only if all are disproved is it wrong."""
    text = _text(node.comment)
    # Within a line, a comment that weighs other moves has their results in it too.
    if node.children and re.search(_ASIDE, text):
        return frozenset()
    results: set[Value] = set()
    clauses = [clause for clause in _clauses(node) if not re.search(_NEGATION, clause)]
    for clause in clauses:
        results |= _results_in(clause, is_first=not results)
    is_mixed = results == {Value.DRAW} and re.search(_DECISIVE, " ".join(clauses))
    return frozenset(Value if results and (is_mixed or re.search(_DISPUTE, text)) else results)


def _text(comment: str) -> str:
    return plain("\n".join(books_lines(comment)))


def _has_mark(node: MoveNode) -> bool:
    return any(mark in _MISTAKE_MARKS for mark in node.marks)


def _clauses(node: MoveNode) -> list[str]:
    """Those that speak of the line itself."""
    clauses: list[str] = []
    first, *later = re.split(r"\n\s*\n", node.comment.strip())
    # A further paragraph is about the ending in general, unless it is a bare result.
    comment = "\n".join([first, *(each for each in later if len(each) <= _LONGEST_RESULT)])
    for sentence in re.split(_SENTENCE_END, _text(comment)):
        for clause in re.split(_CLAUSE_END, sentence):
            if re.search(_ASIDE, clause):
                break
            clauses += filter(None, [clause.strip()])
    return clauses


def _results_in(clause: str, *, is_first: bool) -> set[Value]:
    if clause in _SCORES:
        return {_SCORES[clause]}
    for value, form in _FORMS:
        if found := re.search(form, clause):
            return {value.opposite if found[1] in _BLACK else value}
    return {Value.WIN, Value.LOSS} if is_first and re.search(_SOMEONE_WINS, clause) else set()
