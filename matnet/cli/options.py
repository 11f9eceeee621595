"""An option for each setting of `Setup`."""

from collections.abc import Callable
from typing import Any, BinaryIO

import click

from matnet.runs.setup import REPEATED_SETTINGS, Setup

data_option = click.option(
    "--data", metavar="FILE", help="The training file, for a run file that does not hold its rows."
)


def _read_file(context: click.Context, option: click.Parameter, file: BinaryIO | None) -> Any:
    return file and file.read()


def setting_options(command: Callable[..., None]) -> Callable[..., None]:
    """Pass each setting to `command` as it was typed, or as None."""
    for name, field in reversed(Setup.model_fields.items()):
        flag = name.replace("_", "-")
        spelling, details = f"--{flag}", dict[str, Any](metavar="VALUE")
        if field.annotation == bool | None:
            spelling, details = f"--{flag}/--no-{flag}", {"default": None}
        elif name in REPEATED_SETTINGS:
            details |= {"multiple": True, "callback": lambda _, __, names: names or None}
        elif name == "weights":
            details = {"type": click.File("rb"), "callback": _read_file}
        command = click.option(spelling, name, help=field.description, **details)(command)
    return command
