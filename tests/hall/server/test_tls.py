"""`hall serve --tls`, and certificates that organisers bring."""

import asyncio
import ssl
import sys
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address

import aiohttp
import pytest
from click.testing import CliRunner
from cryptography import x509
from cryptography.hazmat.primitives import serialization
from cryptography.x509.oid import ExtendedKeyUsageOID

from hall.cli import main, tls
from hall.cli.output import Output
from hall.server import serve
from hall.server.access import authority
from hall.server.access.authority import LIFE, OwnTls
from hall.server.access.certificates import names_in
from tests.hall.server.test_command_line import command, links

NOW = datetime.now(UTC)


def own(folder, *names, now=NOW):
    context = OwnTls(ssl.PROTOCOL_TLS_SERVER)
    context.renew(folder, names, now)
    return context


def trusting(folder):
    context = ssl.create_default_context(cafile=folder / "authority.pem")
    context.verify_flags |= ssl.VERIFY_X509_STRICT
    return context


def handshake(server, client, name):
    """In memory, so that any name can be tried. Gives the server's certificate."""
    up, down = ssl.MemoryBIO(), ssl.MemoryBIO()
    phone = client.wrap_bio(down, up, server_hostname=name)
    for end in (phone, server.wrap_bio(up, down, server_side=True), phone):
        try:
            end.do_handshake()
        except ssl.SSLWantReadError:
            continue
    return x509.load_der_x509_certificate(phone.getpeercert(binary_form=True))


async def test_the_command_serves_https_that_its_authority_vouches_for(folder):
    serving = "serve", folder, "--tls", "--host", "127.0.0.1", "--port", 0, "--workers", 1, "--json"
    with command(*serving) as lines:
        given = links(lines)
        assert all(link.startswith("https://127.0.0.1:") for link in given.values())
        connector = aiohttp.TCPConnector(ssl=trusting(folder / "tls"))
        url = given["public"].removesuffix("/screen")
        async with aiohttp.ClientSession(url, connector=connector) as session:
            async with session.ws_connect("/feed") as socket:
                assert (await socket.receive_json())["type"] == "snapshot"
            async with session.get("/authority.crt") as answer:
                offered = await answer.read()
    assert ssl.DER_cert_to_PEM_cert(offered) == (folder / "tls" / "authority.pem").read_text()
    if sys.platform != "win32":
        assert [key.stat().st_mode & 0o777 for key in folder.glob("tls/*.key")] == [0o600, 0o600]


async def test_with_no_authority_in_use_none_is_offered(hall):
    assert (await hall.ask(None, "GET", "/authority.crt"))[0] == 404


def test_the_certificate_keeps_the_rules_of_phones(tmp_path):
    served = handshake(own(tmp_path, "192.168.1.5"), trusting(tmp_path), "192.168.1.5")
    usage = served.extensions.get_extension_for_class(x509.ExtendedKeyUsage).value
    assert list(usage) == [ExtendedKeyUsageOID.SERVER_AUTH]
    assert served.signature_hash_algorithm.name == "sha256"
    assert served.not_valid_after_utc - served.not_valid_before_utc < timedelta(days=47)
    assert served.not_valid_before_utc < NOW - timedelta(days=1)  # For a phone whose date is slow.


@pytest.mark.parametrize("name", ["example.org", "local.example.org", "203.0.113.7", "2001:db8::7"])
def test_the_authority_cannot_vouch_for_a_public_name(tmp_path, monkeypatch, name):
    assert name not in names_in(handshake(own(tmp_path, name), trusting(tmp_path), "localhost"))
    monkeypatch.setattr(authority, "is_private", lambda name: True)
    with pytest.raises(ssl.SSLCertVerificationError, match="subtree violation"):
        handshake(own(tmp_path, name), trusting(tmp_path), name)


def test_a_restart_keeps_it_and_damage_or_age_renews_it(tmp_path):
    names = "10.0.0.2", "Laptop.local"
    context, phone = own(tmp_path, *names), trusting(tmp_path)
    first = handshake(context, phone, "laptop.local")
    (tmp_path / "authority.pem").unlink()
    assert handshake(own(tmp_path, *names), trusting(tmp_path), "10.0.0.2") == first

    (tmp_path / "server.key").write_text("cut sh")
    assert handshake(own(tmp_path, *names), phone, "10.0.0.2") != first

    assert not context.renew(tmp_path, names, NOW + LIFE - timedelta(hours=1))
    old = tmp_path / "old"
    expired = own(old, *names, now=NOW - LIFE)
    assert expired.renew(old, names, NOW)
    handshake(expired, trusting(old), "10.0.0.2")


async def test_a_new_address_is_covered_with_no_restart_and_no_new_install(folder, monkeypatch):
    addresses, context = ["10.0.0.2"], OwnTls(ssl.PROTOCOL_TLS_SERVER)
    monkeypatch.setattr(tls, "own_addresses", lambda: addresses)
    monkeypatch.setattr(tls, "LOOK_EVERY_S", 0.01)
    async with serve(folder, tls=context, workers=1) as server:
        tls.make(context, folder, server, Output(as_json=False))
        phone = trusting(folder / "tls")

        async def covered():
            _, writer = await asyncio.open_connection("127.0.0.1", server.port, ssl=phone)
            names = writer.get_extra_info("peercert")["subjectAltName"]
            writer.close()
            return {ip_address(name) for kind, name in names if kind == "IP Address"}

        assert ip_address("192.168.7.9") not in await covered()
        renewing = asyncio.create_task(
            tls.keep_current(context, folder, server, Output(as_json=False))
        )
        addresses[:] = ["192.168.7.9"]
        async with asyncio.timeout(30):
            while ip_address("192.168.7.9") not in await covered():
                pass
        renewing.cancel()


@pytest.fixture
def files(tmp_path, monkeypatch):
    """A certificate for cup.test and its key, and what people give in their place."""
    monkeypatch.chdir(tmp_path)
    for name, now in (("good", NOW), ("old", NOW - 2 * LIFE), ("early", NOW + LIFE)):
        own(tmp_path / name, "cup.test", now=now)
    both = (tmp_path / "good" / "server.key").read_bytes()
    key, pem = serialization.load_pem_private_key(both, None), serialization.Encoding.PEM
    certificate, pkcs8 = x509.load_pem_x509_certificate(both), serialization.PrivateFormat.PKCS8
    made = {
        "cert.pem": certificate.public_bytes(pem).replace(b"\n", b"\r\n"),
        "cert.der": certificate.public_bytes(serialization.Encoding.DER),
        "key.pem": key.private_bytes(pem, pkcs8, serialization.NoEncryption()),
        "locked.pem": key.private_bytes(pem, pkcs8, serialization.BestAvailableEncryption(b"word")),
        "huge.pem": bytes(2**20 + 1),
    }
    for name, content in made.items():
        (tmp_path / name).write_bytes(content)
    return tmp_path


def test_a_certificate_that_is_brought_gives_links_its_name(files, monkeypatch):
    monkeypatch.setattr(tls, "own_addresses", lambda: ["10.0.0.2"])
    context, address = tls.take(files / "cert.pem", files / "key.pem", None)
    assert address == "cup.test"
    handshake(context, trusting(files / "good"), address)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--key key.pem", "--key needs --certificate"),
        ("--certificate none.pem", "none.pem: cannot be opened"),
        ("--certificate cert.pem", "give the key's file with --key"),
        ("--certificate key.pem --key cert.pem", "key.pem: this is a key"),
        ("--certificate cert.der --key key.pem", "cert.der: it holds no certificate in PEM"),
        ("--certificate cert.pem --key locked.pem", "locked.pem: the key has a password"),
        ("--certificate cert.pem --key old/server.key", "not the key of the first certificate"),
        ("--certificate old/server.key", "it expired on"),
        ("--certificate early/server.key", "is this computer's date right?"),
        ("--certificate good/authority.key", "no subject alternative name"),
        ("--certificate huge.pem", "over 1 MiB"),
        ("--certificate good/server.key --address other.test", "it is for cup.test"),
    ],
)
def test_a_certificate_that_will_not_do_is_refused_with_the_cause(files, options, cause):
    result = CliRunner().invoke(main, ["serve", "event", "--host", "127.0.0.1", *options.split()])
    assert result.exit_code in (1, 2)
    assert cause in result.output
