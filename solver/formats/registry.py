"""The formats that xq knows. A new one is a module in `codecs/` and a line in `FORMATS`."""

from importlib import import_module
from types import ModuleType
from typing import NamedTuple

from solver.rules import InputError
from solver.rules.errors import quoted
from solver.text import Message


class Format(NamedTuple):
    #: What `--format` and `--to` call it, and the extension of its files.
    name: str
    #: A pattern for the start of a binary file (bytes), or for the start of any line of a text.
    mark: bytes | str = ""
    #: Other names and extensions.
    aliases: tuple[str, ...] = ()
    written: bool = False
    #: Whether most files with this extension have nothing to do with xiangqi.
    general: bool = False

    @property
    def is_binary(self) -> bool:
        return isinstance(self.mark, bytes)

    @property
    def is_pictorial(self) -> bool:
        return self.name in ("picture", "pdf")

    @property
    def codec(self) -> ModuleType:
        return import_module(f"solver.formats.codecs.{self.name}")


#: Where two marks fit the same line, the earlier format has it.
FORMATS = [
    Format("jsonl", r"[\[{]", aliases=("json",), written=True),
    Format(
        "js",
        r"(?:(?:export\s++)?(?:(?:const|let|var)\s++)?[\w$.]++\s*+(?::[^=]*+)?=|export\s++default)"
        r"\s*+(?:[\w$.]++\()?(?:[\[{]|$)|[\w$.]++\((?:\[\{|\{\s*+\S*:|[\[{]$)",
        general=True,
    ),
    Format("md", r"[-*>]|.*?`|(?!(?:[^/]*+/){7}).*?\|", aliases=("markdown",), general=True),
    Format("pgn", r'\[\s*+\w++\s*+"', written=True),
    Format("ubb", r"(?i).*?\[DhtmlXQ", aliases=("dhtmlxq",), written=True),
    Format("dhj", r"(?i).*?\[DHJHtmlXQ", aliases=("dhjhtmlxq",)),
    Format("cbf", r"<(?:\?xml|!|ChineseChessRecord\b)"),
    Format("pfc", r"(?i)<(?:\?xml|!|n\b)"),
    Format("che", r"1(?![^\s,;|])"),
    Format("csv", r'(?!(?:[^/]*+/){7})(?:[^,;|\t]*+[,;|\t]|"?\w++"?$)', written=True, general=True),
    Format("tsv", written=True, general=True),
    Format("wxf", r"(?i)FORMAT\s++WXF|START\s*+\{"),
    Format("txt", r"(?!(?:[^/]*+/){7})", aliases=("board",), written=True),
    Format("fen", aliases=("eglib", "annofen"), written=True),
    Format("epd", written=True),
    # After `XQ` comes a version, which is no printable character; a title may start with XQ too.
    Format("xqf", rb"(?s)XQ(?=[\0-\x1f]|\Z)(?:.{0,1021}?\0|.{0,13}\Z)", written=True),
    Format("cbr", rb"CCBridge Record", written=True),
    Format("cbl", rb"CCBridge(?:Library|\x15)", written=True),
    Format(
        "xlsx", rb"(?s)PK\x03\x04.*?xl/(?:workbook|worksheets|_rels|theme|styles)", general=True
    ),
    # Office documents are ZIP archives too.
    Format(
        "zip",
        rb"(?s)PK\x03\x04(?!.{26}(?:\[Content_Types]|mimetype|_rels/|word/|docProps/))",
        general=True,
    ),
    Format(
        "picture",
        rb"(?s)\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP",
        aliases=("png", "jpg", "jpeg", "webp", "gif"),
        general=True,
    ),
    Format("pdf", rb"%PDF-", general=True),
    Format("mxq", rb"(?si).{12,3072}?(?:\x05[0-8][A-J]-[0-8][A-J][\x04\x05]|\x04Ends\Z)"),
]


def format_named(name: str) -> Format | None:
    """The format with this name or extension, in any case."""
    key = name.lower().lstrip(".")
    return next((form for form in FORMATS if key == form.name or key in form.aliases), None)


def readable(name: str) -> Format:
    """The format that `--format` names. Raises `InputError`."""
    if form := format_named(name):
        return form
    names = ", ".join(each for form in FORMATS for each in (form.name, *form.aliases))
    raise InputError(
        Message(
            "unknown format {name}: use one of {names}",
            code="unknown-format",
            name=quoted(name),
            names=names,
        )
    )


def writable(name: str) -> Format:
    """The format that `--to` names. Raises `InputError`."""
    form = format_named(name)
    if form and form.written and form.name == name.lower():
        return form
    raise InputError(
        Message(
            "cannot write {name}: use one of {names}",
            code="unknown-format",
            name=quoted(name),
            names=", ".join(written_names()),
        )
    )


def written_names() -> tuple[str, ...]:
    return tuple(form.name for form in FORMATS if form.written)


def is_xiangqi_extension(extension: str) -> bool:
    """Whether a file so named is meant to hold records, so that it is an error if it has none."""
    form = format_named(extension)
    return form is not None and not form.general
