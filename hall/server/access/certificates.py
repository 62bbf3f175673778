"""A certificate that the organiser brings."""

import ssl
from datetime import datetime
from pathlib import Path

from cryptography import x509

from judge.refusal import Refusal

_MOST_BYTES = 1 << 20


def names_in(certificate: x509.Certificate) -> list[str]:
    """Its hosts' names, then its addresses."""
    try:
        names = certificate.extensions.get_extension_for_class(x509.SubjectAlternativeName).value
    except x509.ExtensionNotFound:
        return []
    hosts = [name.lower() for name in names.get_values_for_type(x509.DNSName)]
    return hosts + [str(address) for address in names.get_values_for_type(x509.IPAddress)]


def covers(names: list[str], address: str) -> bool:
    address = address.lower()
    return address in names or f"*.{address.partition('.')[2]}" in names


def brought(certificate: Path, key: Path | None, now: datetime) -> tuple[ssl.SSLContext, list[str]]:
    """A server's context, and the names that it is good for."""
    first = _certificate(certificate)
    if now > first.not_valid_after_utc:
        raise Refusal(f"it expired on {first.not_valid_after_utc:%Y-%m-%d}", str(certificate))
    if now < first.not_valid_before_utc:
        begins = f"{first.not_valid_before_utc:%Y-%m-%d}"
        raise Refusal(f"it begins on {begins}; is this computer's date right?", str(certificate))
    try:
        names = names_in(first)  # Extensions are parsed only now.
    except (ValueError, x509.DuplicateExtension, x509.UnsupportedGeneralNameType):
        raise Refusal("its list of names cannot be read", str(certificate)) from None
    if not names:
        cause = "it has no subject alternative name, and phones accept none without"
        raise Refusal(cause, str(certificate))

    holder = key or certificate
    if b"PRIVATE KEY-----" not in _read(holder):
        hint = "" if key else "; give the key's file with --key"
        raise Refusal(f"it holds no private key in PEM form{hint}", str(holder))

    def no_password() -> str:
        cause = "the key has a password; `openssl pkey -in OLD -out NEW` writes it without"
        raise Refusal(cause, str(holder))

    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    try:
        context.load_cert_chain(certificate, key, no_password)
    except ssl.SSLError as error:
        if error.reason in ("KEY_VALUES_MISMATCH", "NO_CERTIFICATE_ASSIGNED"):
            cause = f"this is not the key of the first certificate in {certificate.name}"
            raise Refusal(cause, str(holder)) from None
        why = (error.reason or "it is damaged").lower().replace("_", " ")
        raise Refusal(f"it cannot be used with {certificate.name}: {why}", str(holder)) from None
    return context, names


def _certificate(file: Path) -> x509.Certificate:
    pem = _read(file)
    try:
        return x509.load_pem_x509_certificates(pem)[0]
    except (ValueError, x509.InvalidVersion):
        if b"PRIVATE KEY-----" in pem and b"CERTIFICATE-----" not in pem:
            cause = "this is a key, which goes after --key"
        else:
            cause = (
                "it holds no certificate in PEM form, which starts -----BEGIN CERTIFICATE-----; "
                "convert a .pfx, .p12 or .der file first"
            )
        raise Refusal(cause, str(file)) from None


def _read(file: Path) -> bytes:
    try:
        with file.open("rb") as opened:
            content = opened.read(_MOST_BYTES + 1)
    except OSError as error:
        raise Refusal(f"cannot be opened: {error.strerror}", str(file)) from None
    if len(content) > _MOST_BYTES:
        raise Refusal("it is over 1 MiB, too large for a certificate or a key", str(file))
    return content
