"""The `roomwright` command. Each subcommand is a module, imported only when it is run."""

import gc
import importlib
import io
import os
import sys

import click

from roomwright.errors import RoomwrightError

# The module of each command, in the order that --help lists them.
COMMANDS = {
    "init": "init",
    "grow": "grow",
    "serve": "serve",
    "harvest": "storing",
    "add": "storing",
    "list": "stored",
    "show": "stored",
    "set": "stored",
    "remove": "stored",
    "check": "check",
    "export": "export",
    "godot": "godot",
    "survey": "survey",
    "theme": "theme",
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        module = importlib.import_module(f"{__name__}.{COMMANDS[cmd_name]}")
        command: click.Command = getattr(module, f"{cmd_name}_command")
        return command

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except RoomwrightError as error:
            from roomwright.cli.printing import tell

            tell(f"Error: {error}")
            ctx.exit(2)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="roomwright")
def roomwright() -> None:
    """Draw dungeon rooms once and meet them again in generated floors.

    \b
    roomwright init                     example sheets and starter rooms
    roomwright grow "a large crypt"     a floor, here in the terminal
    roomwright serve                    draw and walk in a browser
    """


def main() -> None:
    """Run the command line. Whatever goes wrong, the user gets a sentence and exit 2."""
    # Importing makes many objects and no garbage, so the usual frequent collections only delay it.
    gc.set_threshold(100_000)
    if isinstance(sys.stdout, io.TextIOWrapper) and sys.stdout.errors == "strict":
        # A redirected Windows console has a narrow encoding, and rooms have names in any script.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        roomwright(prog_name="roomwright")
    except Exception as error:
        if os.environ.get("ROOMWRIGHT_DEBUG"):
            raise
        if isinstance(error, OSError | MemoryError):
            advice = "Check the free memory, the disk and the permissions."
        else:
            advice = "This is a bug in Roomwright. Set ROOMWRIGHT_DEBUG=1 for details to report."
        click.echo(f"Error: {type(error).__name__}: {error}. {advice}", err=True)
        sys.exit(2)
    finally:
        # The process is ending, and a last sweep of everything in it would free nothing of use.
        gc.freeze()
