"""`hall schema`"""

import click

from hall.server.api.schema import schema_json


@click.command("schema")
def command() -> None:
    """Print the routes, commands and feed messages as OpenAPI 3.1."""
    click.echo(schema_json())
