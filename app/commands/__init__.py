"""One module for each command. Modules that start with an underscore hold what commands share."""

import pkgutil
from importlib import import_module
from typing import Any

import click


class Discovered(click.Group):
    """A group whose subcommands are the `command` of each module in a package."""

    def __init__(self, *args: Any, package: str, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.package = package

    def list_commands(self, ctx: click.Context) -> list[str]:
        modules = pkgutil.iter_modules(import_module(self.package).__path__)
        return sorted(module.name for module in modules if not module.name.startswith("_"))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return import_module(f"{self.package}.{cmd_name}").command if cmd_name in self.list_commands(ctx) else None
