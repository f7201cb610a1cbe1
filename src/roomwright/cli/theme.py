"""`roomwright theme`."""

import click

from roomwright.cli.printing import say
from roomwright.themes.loading import BUILT_IN, built_in_text, load_theme
from roomwright.themes.nouns import counted


@click.command("theme")
@click.argument("name", required=False, metavar="[NAME|FILE]")
def theme_command(name: str | None) -> None:
    """Print a built-in theme to copy, or check your own.

    \b
    roomwright theme                     the built-in themes and their kinds
    roomwright theme crypt > mine.toml   a copy to edit
    roomwright theme mine.toml           its mistakes, or else its kinds
    """
    if name is not None and (built_in := name.strip().lower()) in BUILT_IN:
        say(built_in_text(built_in).rstrip("\n"))
        return
    for theme in map(load_theme, BUILT_IN if name is None else [name]):
        say(f"{theme.name}: {counted(len(theme.kinds), 'kind')}: {', '.join(theme.kinds)}")
