"""What a server is started with, and the most that it accepts."""

from dataclasses import dataclass

from solver.analysis.audit.run.jobs import Extras
from solver.formats.limits import MB as MB
from solver.notation import Notation
from solver.rules import Rules
from solver.search import Budget
from solver.text import Language, Message
from solver.web.sources import Sources

#: A pasted text, or the files of one drop.
UPLOAD_BYTES = 16 * MB
#: Any other request. The longest holds a tree of moves.
REQUEST_BYTES = 2 * MB
#: In memory: the uploads, with their records, audits and mends.
OPEN_BYTES = 256 * MB
#: In memory: the proofs that pages are walking through, and the mends that they are offered.
PROOF_BYTES = 24 * MB
OFFER_BYTES = 8 * MB
#: On disk: all collections, with their audits and mends.
KEPT_BYTES = 1024 * MB
#: The moves of one record that the page shows. Its address must hold them.
MOVES_SHOWN = 5_000
LONGEST_TITLE = 200
#: The longest that "Think longer" thinks.
MOST_SECONDS = 86_400


@dataclass(frozen=True, slots=True, kw_only=True)
class Settings:
    #: Time and nodes are for one position or record. Memory is for the whole server.
    budget: Budget
    #: What a page has until its user chooses. With no notation, the language brings its own.
    language: Language = Language.ENGLISH
    notation: Notation | None = None
    characters: bool = True
    #: Whether a language that the browser asks for comes before `language`.
    follows_browser: bool = True
    rules: Rules | None = None
    #: The path of a playing engine that is to advise.
    engine: str | None = None
    #: The files of the command line.
    sources: Sources | None = None

    @property
    def extras(self) -> Extras:
        """As for a report of `xq check`."""
        return Extras(mends=True, engine=self.engine)


def too_large() -> Message:
    return Message(
        "The page opens up to {most} MB at once. For more, run: xq serve PATH",
        code="too-large",
        most=UPLOAD_BYTES // MB,
    )
