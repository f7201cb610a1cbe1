"""`roomwright serve`."""

import io
import os

import click

from roomwright.cli.printing import say, tell
from roomwright.errors import BadInput


@click.command("serve")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8765,
    metavar="N",
    help="0 takes any free port.  [default: 8765]",
)
@click.option("--lan", is_flag=True, help="Let in devices on this network that have the token.")
@click.option("--new-token", is_flag=True, help="With --lan: replace the token, ending old links.")
@click.option(
    "--allow-host", multiple=True, metavar="NAME", help="Answer to this host name too. Repeatable."
)
@click.option(
    "--store", metavar="FILE", help="The store.  [default: $ROOMWRIGHT_STORE or roomwright.db]"
)
def serve_command(
    port: int, lan: bool, new_token: bool, allow_host: tuple[str, ...], store: str | None
) -> None:
    """Draw, describe, grow and walk in a browser. Sheets are kept in sheets/.

    \b
    roomwright serve          for this computer
    roomwright serve --lan    for your phone too: scan the code that it shows
    """
    # Imported here, since `roomwright --help` loads this module too.
    from roomwright.designer.studio import Studio
    from roomwright.web import serving
    from roomwright.web.guard import Access, token_of
    from roomwright.web.tenancy import leave_card, sole_tenancy

    if new_token and not lan:
        raise BadInput("--new-token renews the token that --lan asks for. Give both.")
    for name in allow_host:
        if not name or set(name) & set(":/*"):
            raise BadInput(f"--allow-host {name!r} is not a bare name. Write one like desk.local.")
    studio = Studio(os.getcwd(), store)
    click.get_current_context().with_resource(sole_tenancy(studio.workspace))
    listener = serving.listen(port, lan)
    port = listener.getsockname()[1]
    leave_card(studio.workspace, f"process {os.getpid()}, at http://127.0.0.1:{port}/")
    studio.lay_out_example()
    hosts = {name.lower() for name in allow_host} | (serving.own_names() if lan else set())
    access = Access(token_of(studio.workspace, new_token) if lan else None, frozenset(hosts))

    ending = f":{port}/?token={access.token}" if lan else f":{port}/"
    remote = [f"http://{address}{ending}" for address in serving.lan_addresses()] if lan else []
    if remote:
        _show_code(remote[0])
        tell("Scan this with a phone on the same network. Whoever has the link can edit sheets.")
    elif lan:
        tell("This computer seems to be on no network. Join one and start again for a QR code.")
    for address in (*remote, f"http://127.0.0.1{ending}"):
        say(address)
    tell(f"Open {'an' if remote else 'that'} address in a browser. Ctrl-C stops the server.")
    if not lan:
        tell("To draw on a phone, start it with --lan.")
    serving.serve(studio, access, listener)


def _show_code(address: str) -> None:
    import segno

    code = io.StringIO()
    segno.make_qr(address).terminal(code, border=2, compact=True)
    for line in code.getvalue().splitlines():
        # The blocks are the code's light parts, whatever the terminal's own colours are.
        click.secho(line, fg="bright_white", bg="black", err=True)
