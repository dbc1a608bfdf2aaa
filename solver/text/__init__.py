"""Every sentence that people read, in their language. Imports nothing else of xq.

Code holds whole English sentences, and `locale/` their translations. `say` gives a sentence in the
current language. A `Message` keeps one for later, when the reader's language is known.
"""

from solver.text.language import Language, current_language, set_language, speaking
from solver.text.message import Message, code_of, joined, localised, say

__all__ = [
    "Language",
    "Message",
    "code_of",
    "current_language",
    "joined",
    "localised",
    "say",
    "set_language",
    "speaking",
]
