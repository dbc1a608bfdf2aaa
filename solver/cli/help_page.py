"""The page that `--help` prints. Typer's own has English labels, and cuts Chinese lines short."""

import shutil
from collections.abc import Iterator
from typing import Any

from solver.cli.help import example_lines, is_example, paragraphs, translated
from solver.cli.output import painted
from solver.cli.usage import choices_of, number_range
from solver.text import say
from solver.text.wrapping import wrapped

_NARROWEST, _WIDEST = 50, 100
_WIDEST_NAME = 24
_HEADING, _NAME = "1", "36"

#: What to type, and what it does.
Row = tuple[str, str]


def help_page(context: Any) -> str:
    width = max(_NARROWEST, min(_WIDEST, shutil.get_terminal_size().columns - 1))
    blocks = [[painted(say("Usage: {usage}", usage=_usage(context)), _HEADING)]]
    for paragraph in paragraphs(context.command.help or ""):
        if is_example(paragraph):
            blocks.append([f"  {line}" for line in example_lines(paragraph)])
        else:
            blocks.append(wrapped(translated(paragraph), width))
    sections = _sections(context)
    names = [name for rows in sections.values() for name, _ in rows]
    name_width = max(len(name) for name in names if len(name) <= _WIDEST_NAME)
    for heading, rows in sections.items():
        blocks.append([painted(heading, _HEADING), *_table(rows, name_width, width)])
    return "\n\n".join("\n".join(block) for block in blocks)


def _usage(context: Any) -> str:
    words = [context.command_path]
    for parameter in context.command.params:
        if _is_argument(parameter):
            name = _argument_name(parameter)
            words.append(name if parameter.required else f"[{name}]")
    if hasattr(context.command, "commands"):
        words.append(say("COMMAND"))
    return " ".join([*words, say("[OPTIONS]")])


def _sections(context: Any) -> dict[str, list[Row]]:
    commands, arguments, options = say("Commands"), say("Arguments"), say("Options")
    sections: dict[str, list[Row]] = {commands: [], arguments: [], options: []}
    for name, command in getattr(context.command, "commands", {}).items():
        if not command.hidden:
            summary = next(iter(paragraphs(command.help or "")), "")
            sections[commands].append((name, translated(summary)))
    for parameter in context.command.get_params(context):
        if parameter.hidden:
            continue
        if _is_argument(parameter):
            sections[arguments].append((_argument_name(parameter), _description(parameter)))
        else:
            heading = translated(parameter.rich_help_panel or "") or options
            row = _option_name(parameter), _description(parameter)
            sections.setdefault(heading, []).append(row)
    return {heading: rows for heading, rows in sections.items() if rows}


def _table(rows: list[Row], name_width: int, width: int) -> Iterator[str]:
    margin = " " * (name_width + 4)
    for name, description in rows:
        lines = wrapped(description, width - len(margin))
        if lines and len(name) <= name_width:
            yield f"  {painted(name.ljust(name_width), _NAME)}  {lines.pop(0)}"
        else:
            yield f"  {painted(name, _NAME)}"
        yield from (margin + line for line in lines)


def _is_argument(parameter: Any) -> bool:
    return bool(parameter.param_type_name == "argument")


def _argument_name(argument: Any) -> str:
    name: str = (argument.metavar or argument.name.upper()).strip("[].")
    return f"{name}..." if argument.nargs == -1 else name


def _option_name(option: Any) -> str:
    flags = ", ".join([*sorted(option.opts, key=len), *option.secondary_opts])
    if option.is_flag:
        return flags
    choices = "|".join(choices_of(option))
    is_number = option.type.name.startswith(("int", "float"))
    return f"{flags} {option.metavar or choices or ('N' if is_number else 'NAME')}"


def _description(parameter: Any) -> str:
    of_typer = {
        "help": say("Show this help."),
        "install_completion": say("Install completion for the current shell."),
        "show_completion": say("Show the script for completion in the current shell."),
    }
    parts = [of_typer.get(parameter.name) or translated(parameter.help or "")]
    if getattr(parameter.type, "max", None) is not None:
        parts.append(f"[{number_range(parameter)}]")
    if parameter.required and not _is_argument(parameter):
        parts.append(say("[required]"))
    if default := _default(parameter):
        parts.append(say("[default: {value}]", value=default))
    return " ".join(parts)


def _default(parameter: Any) -> str:
    if isinstance(parameter.show_default, str):
        return translated(parameter.show_default)
    default = parameter.default
    if not parameter.show_default or default is None or isinstance(default, bool):
        return ""
    return f"{default:g}" if isinstance(default, float) else str(default)
