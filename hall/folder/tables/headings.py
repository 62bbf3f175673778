"""What a heading in a table says about its column."""

import re
import unicodedata
from enum import Enum, auto


class Kind(Enum):
    NAME = auto()
    GIVEN_NAME = auto()
    FAMILY_NAME = auto()
    COUNTRY = auto()
    OFFICIAL = auto()
    TOTAL = auto()
    ROUND = auto()
    BONUS = auto()
    PENALTY = auto()
    ASIDE = auto()  # Ranks, flags, times and play-offs: numbers that are not points.
    UNKNOWN = auto()


_ROUND = r"(r|rd|rnd|rounds?|part|p|test|set|session|runde|ronde|ronda|manche|kolo|runda|tur)"
_NUMBERED = rf"\b{_ROUND} (\d+|[ivx]+)\b|^\d+ ((st|nd|rd|th) )?{_ROUND}\b|^\d\d?$"
_SUM = r"\b(totals?|tot|totale|totaal|sum|summe|suma|gesamt\w*|celkem|spolu|razem|toplam)\b"
_POINTS = r"\b(points?|pts|scores?|results?|punkte|punti|puntos|body|overall)\b"
_PERSON = r"(competitor|participant|contestant|player|solver|individual|finalist|teilnehmer)s?"

# The first that fits wins.
_KINDS = (
    (Kind.NAME, r"\b(first|given)\b.*\b(last|family|surname)\b|\b(last|family|surname)\b.* first"),
    (Kind.NAME, r"^(full ?name|name (and )?surname|surname (and )?name)$"),
    (Kind.GIVEN_NAME, r"^((first|given|fore) ?names?|first|given|vorname|prenom|imie)$"),
    (Kind.FAMILY_NAME, r"^((last|family|sur|second) ?names?|last|family|nachname|prijmeni)$"),
    (Kind.FAMILY_NAME, r"^(nazwisko|priezvisko|cognome|apellidos?)$"),
    (Kind.COUNTRY, r"^(country|nation|nationality|nat|land|pays)( name| code)?$"),
    (Kind.OFFICIAL, r"^(is )?off(icial)?\b(?!.*\b(total|points|score)\b)"),
    (Kind.ASIDE, r"\b(rank\w*|place|pos|position|id|no|nr|number|ref|desk|seat|index|bib)\b"),
    (Kind.NAME, rf"^(name|names|nom|nome|nombre|jmeno|meno)\b|^{_PERSON}\b(?!.*{_SUM})"),
    (
        Kind.ASIDE,
        r"^(play ?offs?|po|semi ?finals?|quarter ?finals?|finals?|fin)\b(?! (total|score))",
    ),
    (Kind.TOTAL, _SUM),
    (Kind.PENALTY, r"\b(penalty|penalties|deductions?)\b"),
    (Kind.BONUS, r"\bbonus(es)?\b"),
    (Kind.ASIDE, rf"{_NUMBERED.split('|^')[0]} (time|min|minutes|solved|play ?off)$"),
    (Kind.ROUND, _NUMBERED),
    (Kind.TOTAL, _POINTS),
    (Kind.ASIDE, r"^(age|year|born|birth\w*|unofficial|all|team|time|average|avg|category)$"),
    (Kind.ASIDE, r"^((under|over|u|o) \d\d|newcom\w+|rookie|junior|senior|gender|sex)$"),
)


def words(heading: str) -> str:
    """A heading in lower case, without accents and punctuation, and its numbers set apart."""
    plain = unicodedata.normalize("NFKD", heading[:200]).casefold()
    plain = "".join(sign for sign in plain if not unicodedata.combining(sign))
    return " ".join(re.findall(r"\d+|[^\W\d_]+", plain))


def kind_of(heading: str) -> Kind:
    if heading in ("#", "№") or "%" in heading:
        return Kind.ASIDE
    text = words(heading)
    return next((kind for kind, pattern in _KINDS if re.search(pattern, text)), Kind.UNKNOWN)
