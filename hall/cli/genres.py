import click
from rich.table import Table

from hall.bundled import example_path
from hall.cli.output import Output, json_option
from judge.puzzles.clues.clue import Option
from judge.puzzles.genres import find_genre, genre_ids


@click.command("genres")
@json_option
def command(as_json: bool) -> None:
    """List the puzzle genres, with their options and an example of each."""
    output = Output(as_json)
    table = Table("Id", "Name", "Options", box=None)
    for genre in map(find_genre, genre_ids()):
        output.result({"id": genre.id, "name": genre.name, "example": str(example_path(genre.id))})
        options = [name for name, clue in genre.declared().items() if isinstance(clue, Option)]
        table.add_row(genre.id, genre.name, ", ".join(options))
    if not as_json:
        output.say(table)
        output.say(f"Examples: {example_path('ID')}")
