"""The flags of every command that takes puzzles."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

import click

from judge.puzzles.formats import load
from judge.puzzles.puzzle import Board

F = TypeVar("F", bound=Callable[..., Any])


def puzzle_options(command: F) -> F:
    """Adds `genre` and `options` to a command's arguments."""
    genre = click.option("--genre", metavar="ID", help="The genre, if unstated or a variant.")
    options = click.option(
        "--option", "options", multiple=True, metavar="NAME[=VALUE]", help="Set a genre's option."
    )
    return genre(options(command))


def load_board(source: str, genre: str | None, options: Iterable[str]) -> Board:
    parts = (option.partition("=") for option in options)
    return load(source, genre, {name: value if equals else True for name, equals, value in parts})
