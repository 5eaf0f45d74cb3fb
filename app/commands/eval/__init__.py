import click

from framecast.commands import Discovered


@click.group("eval", cls=Discovered, package=__name__)
def command() -> None:
    """Score results against gold."""
