"""`roomwright init`."""

import os
import shlex

import click

from roomwright.cli.printing import say
from roomwright.cli.stored import store_option
from roomwright.errors import BadInput
from roomwright.examples import FOLDER
from roomwright.examples.starting import starter_rooms
from roomwright.sheet.files import write_atomic
from roomwright.store import Store, add_starters
from roomwright.themes.nouns import counted

_FOLDERS = ("sheets", "rooms")
_NEXT = (
    ('grow "a large crypt, use my rooms"', "a floor, here in the terminal"),
    ("harvest --sheet sheets/waterworks.json", "keep the rooms of a drawing"),
    ("grow --sheet sheets/tonight.json -o floor.png", "meet them again, in a picture"),
    ("serve", "draw your own in a browser"),
    ("remove --starters", "take the starter rooms out"),
)


@click.command("init")
@store_option
def init_command(store: Store) -> None:
    """Set up this folder with examples and starter rooms.

    Example sheets go to sheets/ and text rooms to rooms/. A file that is there already is left
    as it is. The starter rooms go to the store, where they give way to rooms of your own.
    """
    for folder in _FOLDERS:
        if os.path.lexists(folder) and not os.path.isdir(folder):
            raise BadInput(
                f"{folder}: this is not a folder, and the examples need one of that name. "
                "Rename it, or run `roomwright init` somewhere else. Nothing was changed."
            )
    # The store goes first: it is the likelier to be refused, and then no file has been written.
    starters = add_starters(store, starter_rooms())
    for folder in _FOLDERS:
        for example in sorted((FOLDER / folder).iterdir()):
            target = f"{folder}/{example.name}"
            if os.path.lexists(target):
                say(f"Left {target} as it is.")
            else:
                write_atomic(target, example.read_bytes())
                say(f"Wrote {target}")
    say(f"{counted(len(starters), 'starter room')} are in {store.path}. They give way to your own.")
    say("\nNext:")
    flag = "" if store.path == Store().path else f" --store {shlex.quote(str(store.path))}"
    width = max(len(command) for command, _ in _NEXT) + len(flag)
    for command, purpose in _NEXT:
        say(f"  roomwright {command + flag:{width}}  # {purpose}")
