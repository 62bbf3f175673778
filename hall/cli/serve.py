"""`hall serve`"""

import asyncio
import contextlib
import gc
import io
import signal
import ssl
from pathlib import Path

import click

from hall.cli.machines import nats_option, port_option, workers_option
from hall.cli.output import Output, json_option
from hall.cli.tls import explain, keep_current, make, take
from hall.folder.new import start_if_empty
from hall.server import serve
from hall.server.access.address import own_addresses
from hall.server.access.authority import SERVER_FILE, OwnTls
from hall.server.access.devices import STAFF
from hall.server.access.tokens import Pass
from hall.server.cluster.address import parse_address
from hall.server.hosting import Server
from hall.server.limits import raise_file_limit
from hall.server.listening import EVERY_NETWORK, LOOPBACK
from hall.server.monitoring.logbook import start_logging
from hall.server.relay.reports import Certificate
from hall.server.relay.supervisor import relay_process
from hall.server.takeover import REPLACED, Takeover
from judge.engine.actors import Role
from judge.refusal import Refusal

_THIS_MACHINE = (LOOPBACK, "::1", "localhost")


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@port_option(8000)
@click.option(
    "--staff-port",
    type=click.IntRange(0, 65535),
    help="The port in staff's links, where no crowd can delay them. Give --port's number to use "
    "only that.  [default: --port + 100]",
)
@click.option("--host", default=EVERY_NETWORK, help="Listen on this address alone.")
@click.option("--address", help="The name or address to put in links, if the one found is wrong.")
@click.option(
    "--tls",
    "secure",
    is_flag=True,
    help="Start the public pages' links with https too. Spectators then meet a warning.",
)
@click.option(
    "--plain-http",
    "plain",
    is_flag=True,
    help="Take links over plain HTTP, where anyone on the network can read them and the "
    "solutions. Only for a network of the staff's own.",
)
@click.option(
    "--certificate",
    type=click.Path(path_type=Path),
    help="Serve HTTPS with this PEM certificate of your own.",
)
@click.option(
    "--key", type=click.Path(path_type=Path), help="Its private key, if that is in another file."
)
@workers_option
@nats_option(
    "Let `hall worker` and `hall relay` on other machines help, through this NATS server.",
    required=False,
)
@click.option(
    "--new-link",
    "renewed",
    type=click.Choice([role.value for role in STAFF]),
    multiple=True,
    help="Replace a link that this command printed and that is lost. The old one stops working.",
)
@click.option(
    "--take-over",
    "insist",
    is_flag=True,
    help="Go on with this copy of the event, though another is running or had taken over. "
    "The other stops.",
)
@json_option
def command(
    folder: Path,
    port: int,
    staff_port: int | None,
    host: str,
    address: str | None,
    secure: bool,
    plain: bool,
    certificate: Path | None,
    key: Path | None,
    workers: int,
    url: str | None,
    renewed: tuple[str, ...],
    insist: bool,
    as_json: bool,
) -> None:
    """Run an event's server. The first run prints a link for each role.

    A DIR that is missing or empty gets a blank event, to be set up in the browser.
    Staff on other machines connect over HTTPS, and spectators over plain HTTP.
    """
    output = Output(as_json)
    if key and not certificate:
        raise click.UsageError("--key needs --certificate.")
    if plain and (secure or certificate):
        raise click.UsageError("--plain-http cannot go with --tls or --certificate.")
    nats = None if url is None else parse_address(url)
    tls: ssl.SSLContext | None = None
    files: Certificate | None = None
    if certificate:
        tls, address = take(certificate, key, address)
        files = str(certificate), str(key or certificate)
    elif secure or not (plain or host in _THIS_MACHINE):
        tls = OwnTls(ssl.PROTOCOL_TLS_SERVER)
        files = (str(folder / "tls" / SERVER_FILE),) * 2

    if start_if_empty(folder):
        output.say(f"Made a blank event in {folder}. Open the director's link to set it up.")

    start_logging(folder)
    takeover = Takeover(folder, insist)

    async def run() -> None:
        stop, loop = asyncio.Event(), asyncio.get_running_loop()
        signal.signal(signal.SIGTERM, lambda *_: loop.call_soon_threadsafe(stop.set))
        async with contextlib.AsyncExitStack() as stack:
            relay = await stack.enter_async_context(relay_process())
            gc.disable()  # Opening makes much and frees little, so collections would only delay it.
            stack.callback(gc.enable)
            server = await stack.enter_async_context(
                serve(
                    folder,
                    host=host,
                    port=None,
                    address=address,
                    tls=tls,
                    workers=workers,
                    nats=nats,
                    takeover=takeover,
                )
            )
            server.public_https = secure or certificate is not None
            if isinstance(tls, OwnTls):  # Only now is the folder known to be an event's, and ours.
                make(tls, folder, server, output)
                renewing = asyncio.create_task(keep_current(tls, folder, server, output))
                stack.callback(renewing.cancel)
            await stack.enter_async_context(server.relayed(relay, port, staff_port, files))
            takeover.note_address(server.staff_url, server.slip_url)
            calling = asyncio.create_task(
                takeover.keep_calling(lambda: (server.staff_url, server.slip_url))
            )
            stack.callback(calling.cancel)
            if isinstance(tls, OwnTls):
                explain(tls, folder, server, output)
            gc.freeze()  # Else each full collection walks the whole championship, and stalls.
            gc.enable()
            for notice in server.notices:
                output.say(notice)
            await _hand_out(server, [Role(role) for role in renewed], host, output)
            screen = f"{server.url}/screen"
            output.result({"role": "public", "link": screen}, f"Stage screen  {screen}")
            if host == EVERY_NETWORK and not address:
                _advise_on_address(output)
            output.say(f"Serving {server.state.name}. Ctrl-C stops it, and nothing is lost.")
            ends = [asyncio.create_task(it.wait()) for it in (stop, takeover.replaced)]
            await asyncio.wait(ends, return_when=asyncio.FIRST_COMPLETED)
            if takeover.replaced.is_set():
                raise Refusal(REPLACED, str(folder))

    with contextlib.suppress(KeyboardInterrupt):
        raise_file_limit()
        asyncio.run(run())


async def _hand_out(server: Server, renewed: list[Role], host: str, output: Output) -> None:
    roles = renewed if server.state.grants else STAFF
    for role in roles:
        label = role.capitalize()
        given = await server.grant(role, label)
        code = _terminal_code(given) if role is Role.DIRECTOR or role in renewed else ""
        output.result({"role": role, "link": given.link}, f"{code}{label:<14}{given.link}")
        if role is Role.DIRECTOR and host == EVERY_NETWORK and given.link.startswith("https"):
            here = f"http://{LOOPBACK}:{server.staff_port or server.port}/director#{given.token}"
            output.say(f"{'':<14}{here} (on this computer, with no warning)")
    addresses = " or ".join(dict.fromkeys((server.staff_url, server.url)))
    output.say(
        "These links are shown only once. The director's page makes more, with QR codes."
        if roles
        else f"The links already handed out still work, if they start with {addresses}. "
        "`--new-link director` replaces a lost one."
    )


def _terminal_code(given: Pass) -> str:
    drawn = io.StringIO()
    given.qr.terminal(drawn, compact=True)
    return drawn.getvalue()


def _advise_on_address(output: Output) -> None:
    first, *others = own_addresses()
    if first.startswith("127."):
        output.say("This computer is on no network, so phones cannot reach it yet.")
    elif others:
        output.say(f"If phones cannot connect, try --address with one of: {', '.join(others)}")
