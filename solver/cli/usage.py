"""What is wrong with a command line, in the reader's language. Typer says it in English only."""

import sys
from typing import Any

from typer._click import exceptions

from solver.cli.output import complain
from solver.cli.parsing import Group, UsageError, WordedError
from solver.text import say


def report_usage(error: UsageError) -> None:
    context = error.ctx
    if type(error) is UsageError and context and isinstance(context.command, Group):
        print(context.get_help())  # No command was named.
        return
    complain(_fault(error))
    command = context.command_path if context else "xq"
    print(say("Try `{command} --help`.", command=command), file=sys.stderr)


def number_range(parameter: Any) -> str:
    """The values that a numeric option takes: `1 to 256`. Empty if it takes any."""
    least, most = getattr(parameter.type, "min", None), getattr(parameter.type, "max", None)
    if least is not None and most is not None:
        return say("{least} to {most}", least=least, most=most)
    if least is not None:
        return say("{least} or more", least=least)
    if most is not None:
        return say("at most {most}", most=most)
    return ""


def choices_of(parameter: Any) -> list[str]:
    if "|" in (parameter.metavar or ""):
        return list(parameter.metavar.split("|"))
    return list(getattr(parameter.type, "choices", ()))


def _fault(error: UsageError) -> str:
    if isinstance(error, WordedError):
        return error.message
    if isinstance(error, exceptions.NoSuchOption):
        if error.possibilities:
            return say(
                "there is no option {flag}; did you mean {close}?",
                flag=error.option_name,
                close=error.possibilities[0],
            )
        return say("there is no option {flag}", flag=error.option_name)
    if isinstance(error, exceptions.BadOptionUsage):
        if _is_switch(error.option_name, error.ctx):
            return say("{flag} takes no value", flag=error.option_name)
        return say("{flag} needs a value", flag=error.option_name)
    if isinstance(error, exceptions.MissingParameter):
        return say("{name} is missing", name=_name(error.param))
    if isinstance(error, exceptions.BadParameter) and error.param:
        return _bad_value(error.param, error.message)
    return error.format_message()


def _bad_value(parameter: Any, message: str) -> str:
    name, kind = _name(parameter), parameter.type.name
    if choices := choices_of(parameter):
        return say("{name} must be one of {choices}", name=name, choices=", ".join(choices))
    allowed = number_range(parameter)
    if kind.startswith("int") and allowed:
        return say("{name} must be a whole number, {allowed}", name=name, allowed=allowed)
    if kind.startswith("int"):
        return say("{name} must be a whole number", name=name)
    if kind.startswith("float") and allowed:
        return say("{name} must be a number, {allowed}", name=name, allowed=allowed)
    if kind.startswith("float"):
        return say("{name} must be a number", name=name)
    return say("{name}: {fault}", name=name, fault=message)


def _name(parameter: Any) -> str:
    if parameter.param_type_name == "argument":
        return str(parameter.metavar or parameter.name.upper())
    return " / ".join(parameter.opts)


def _is_switch(flag: str, context: Any) -> bool:
    options = context.command.get_params(context) if context else []
    return any(flag in (*each.opts, *each.secondary_opts) and each.is_flag for each in options)
