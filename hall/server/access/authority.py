"""The event's own certificate authority, and the server's certificate that it signs.

Stations pin the authority, and phones may install it to be rid of the warning. It can vouch only
for private addresses, and only for a month.
"""

import secrets
import ssl
from collections.abc import Iterable
from datetime import datetime, timedelta
from ipaddress import ip_address, ip_network
from pathlib import Path
from typing import NamedTuple

from cryptography import x509
from cryptography.exceptions import InvalidSignature, UnsupportedAlgorithm
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

from hall.server.access.certificates import names_in
from judge.files.writing import sync_folder, write_whole

LIFE = timedelta(days=30)
SERVER_FILE = "server.key"
_SLOW_CLOCKS = timedelta(days=2)
_PEM = serialization.Encoding.PEM
_NETWORKS = tuple(
    ip_network(network)
    for network in (
        *("10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "100.64.0.0/10"),
        *("169.254.0.0/16", "127.0.0.0/8", "fc00::/7", "fe80::/10", "::1/128"),
    )
)
_DOMAINS = ("local", "localhost", "internal", "home.arpa", "lan", "test")


class _Pair(NamedTuple):
    certificate: x509.Certificate
    key: ec.EllipticCurvePrivateKey


def is_private(name: str) -> bool:
    """Whether the authority may vouch for an address or a host's name."""
    try:
        return any(ip_address(name) in network for network in _NETWORKS)
    except ValueError:
        return name.isascii() and f".{name.lower()}".endswith(tuple(f".{it}" for it in _DOMAINS))


class OwnTls(ssl.SSLContext):
    """A server's context that knows its authority, so that phones can be offered it."""

    authority: x509.Certificate | None = None

    def renew(
        self, folder: Path, names: Iterable[str], now: datetime, margin: timedelta = timedelta(0)
    ) -> bool:
        """Serve these names from now on. True if phones must install a new authority.

        Whatever is in the folder and still fits is kept, since each change costs every phone a
        warning. An authority that ends within `margin` does not fit.
        """
        folder.mkdir(mode=0o700, exist_ok=True)
        own_file, server_file = folder / "authority.key", folder / SERVER_FILE
        authority, server = _load(own_file, now, margin), _load(server_file, now, margin)
        replaced = authority is None and own_file.exists()
        if authority is None:
            authority = _save(own_file, _authority(now))
        public, pem = folder / "authority.pem", authority.certificate.public_bytes(_PEM)
        if not public.exists() or public.read_bytes() != pem:
            public.write_bytes(pem)

        wanted = {_plain(name) for name in (*names, "localhost", "127.0.0.1") if is_private(name)}
        covered = set(names_in(server.certificate)) if server and _by(authority, server) else set()
        if stale := not wanted <= covered:
            _save(server_file, _server(authority, wanted | covered))
        if stale or self.authority != authority.certificate:
            self.load_cert_chain(server_file)
            self.authority = authority.certificate
        return replaced


def _load(file: Path, now: datetime, margin: timedelta) -> _Pair | None:
    try:
        pem = file.read_bytes()
        certificate = x509.load_pem_x509_certificate(pem)
        key = serialization.load_pem_private_key(pem, None)
    except (FileNotFoundError, ValueError, TypeError, UnsupportedAlgorithm, x509.InvalidVersion):
        return None
    if not isinstance(key, ec.EllipticCurvePrivateKey):
        return None
    current = certificate.not_valid_before_utc <= now < certificate.not_valid_after_utc - margin
    matched = key.public_key() == certificate.public_key()
    return _Pair(certificate, key) if current and matched else None


def _save(file: Path, pair: _Pair) -> _Pair:
    """Key and certificate share a file, so that a power cut cannot part them."""
    key = pair.key.private_bytes(
        _PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    write_whole(file, key + pair.certificate.public_bytes(_PEM))
    sync_folder(file.parent.parent)
    return pair


def _by(authority: _Pair, server: _Pair) -> bool:
    try:
        server.certificate.verify_directly_issued_by(authority.certificate)
    except (ValueError, InvalidSignature):
        return False
    return True


def _authority(now: datetime) -> _Pair:
    key = ec.generate_private_key(ec.SECP256R1())
    name = _named(f"Puzzle Hall {now:%Y-%m-%d} {secrets.token_hex(2)}")
    permitted = [*map(x509.IPAddress, _NETWORKS), *map(x509.DNSName, _DOMAINS)]
    draft = (
        _draft(name, key, signs=True)
        .issuer_name(name)
        .not_valid_before(now - _SLOW_CLOCKS)
        .not_valid_after(now + LIFE)
        .add_extension(x509.NameConstraints(permitted, None), critical=True)
    )
    return _Pair(draft.sign(key, hashes.SHA256()), key)


def _server(authority: _Pair, names: set[str]) -> _Pair:
    key, issuer = ec.generate_private_key(ec.SECP256R1()), authority.certificate
    signer = x509.AuthorityKeyIdentifier.from_issuer_public_key(authority.key.public_key())
    draft = (
        _draft(_named("Puzzle Hall server"), key, signs=False)
        .issuer_name(issuer.subject)
        .not_valid_before(issuer.not_valid_before_utc)
        .not_valid_after(issuer.not_valid_after_utc)
        .add_extension(x509.SubjectAlternativeName(map(_general, sorted(names))), critical=False)
        .add_extension(signer, critical=False)
    )
    return _Pair(draft.sign(authority.key, hashes.SHA256()), key)


def _draft(
    name: x509.Name, key: ec.EllipticCurvePrivateKey, *, signs: bool
) -> x509.CertificateBuilder:
    usage = x509.KeyUsage(
        digital_signature=not signs,
        key_cert_sign=signs,
        crl_sign=signs,
        content_commitment=False,
        key_encipherment=False,
        data_encipherment=False,
        key_agreement=False,
        encipher_only=False,
        decipher_only=False,
    )
    return (
        x509.CertificateBuilder()
        .subject_name(name)
        .public_key(key.public_key())
        .serial_number(x509.random_serial_number())
        .add_extension(x509.BasicConstraints(signs, 0 if signs else None), critical=True)
        .add_extension(usage, critical=True)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .add_extension(x509.SubjectKeyIdentifier.from_public_key(key.public_key()), critical=False)
    )


def _named(words: str) -> x509.Name:
    return x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, words)])


def _general(name: str) -> x509.GeneralName:
    try:
        return x509.IPAddress(ip_address(name))
    except ValueError:
        return x509.DNSName(name.lower())


def _plain(name: str) -> str:
    """As it will read back from a certificate."""
    return str(_general(name).value)
