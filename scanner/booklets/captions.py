"""What a line of text beside a grid says, in the languages in which championships are held."""

import re
import unicodedata
from typing import NamedTuple

from scanner.booklets.phrases import Phrase

_UNIT = (
    r"(?:(?:points?|pts?|punkte?n?|pkte?|puntos?|ptos?|punt[io]|punten|pontos?|pont|puncte?|puan"
    r"|punkt(?:y|ów|i|u)|bod(?:y|ů|ov|ova|a|u)?|poäng|poeng|poen[ai]?|pistettä|to[čc]k[ae]?|taškai|taškų"
    r"|marks?|poin|điểm|балл(?:а|ов)?|бал(?:и|ів)|очк(?:о|а|ов)|точки|πόντοι|βαθμοί|p|b)(?![^\W\d_])"
    r"|点|點|分(?![钟鐘間间])|점|ポイント|คะแนน|अंक)"
)
_AND = r"\s*(?:[+,/&;]|and|und|et)\s*"
_AMOUNTS = rf"\d{{1,4}}(?:{_AND}\d{{1,4}})*"
_POINTS = re.compile(
    rf"(?:(?<![\w.,])|(?<=[^\x00-\u2e7f]))(?:(\d{{1,2}})\s*[x×]\s*)?({_AMOUNTS})(?:\s*=\s*\d+)?\s*{_UNIT}\.?"
    rf"|(?:(?<!\w)(?![pb][\W\d]){_UNIT}\.?|score|value|wert|punktzahl|配点|得点|分值|배점)\s*[:=]?\s*()({_AMOUNTS})(?![\w.])",
    re.IGNORECASE,
)
_BRACKETED = re.compile(rf"[(\[【]\s*({_AMOUNTS})\s*[)\]】]\s*$")
_EACH = re.compile(r"\b(?:each|je|jeweils|chacun|cada|ciascuno|po|elk)\b|各", re.IGNORECASE)
_NOT_A_PUZZLE = re.compile(
    r"\b(?:total\w*|gesamt\w*|insgesamt|summe|celkem|spolu|razem|összesen|toplam|всего|итого|bonus"
    r"|minut\w*|mins?)\b|合計|总分|총점|^(?:page|seite|strana|strona|página|pagina|round|runde|ronde"
    r"|runda|ronda|kolo|manche|part|teil|раунд|тур)\s*\d|^\d+\W*(?:round|runde|kolo|forduló)\b"
    r"|^\d+(?:st|nd|rd|th)\b|^\d+\s*(?:/|of|von|sur|de|z)\s*\d+$",
    re.IGNORECASE,
)
_PUZZLE = (
    r"(?:puzzles?|problems?|problème|task|grid|grille|rätsel|ratsel|aufgabe|úloha|zadanie|feladat"
    r"|soru|puzzel|opgave|gioco|задача|задание|no|nr|n°|q|#|問題|問|第|문제)"
)
_SOLVED = (
    r"(?:solutions?|answers?|lösung(?:en)?|losung|soluci[oó]n|soluzione|solução|oplossing|řešení"
    r"|riešenie|rozwiązanie|megoldás|çözüm|ratkaisu|lösning|решение|ответ|解答|答え|答案|정답)"
)
_SOLUTION = re.compile(rf"{_SOLVED}(?![^\W\d_])\W*(?:(?:to|of|for|zu)\s)?", re.IGNORECASE)
_OF_THE = re.compile(rf"^(?:[^\W\d_]{{1,5}}[\s'’]){{1,2}}(?={_PUZZLE}\.?\s*\d)", re.IGNORECASE)
_EXAMPLE = re.compile(
    r"(?<![a-z])(?:examples?|sample|beispiel\w*|exempl[eou]|ejemplo|esempio|voorbeeld|p[řr][íi]klad"
    r"|przyk[łl]ad|példa|örnek|esimerkki|e[kx]s?empel|primj?er|пример|приклад|παράδειγμα)(?![a-z])"
    r"|例|예제|예시",
    re.IGNORECASE,
)
_NUMBER = re.compile(
    rf"(?:{_PUZZLE}\.?\s*)*[(\[]?((?-i:[A-Z]-?)?\d{{1,3}}(?:\.\d{{1,2}}(?!\d))?(?-i:[a-z](?![a-z]))?)"
    r"(?:\s?([-–—~&,+/])\s?(\d{1,3})(?![\dx×]))?(?:[.):\]、問题題]+|(?=\s|$|[^\x00-\u2e7f]))\s*",
    re.IGNORECASE,
)
_LETTER = re.compile(r"([A-Z])[.)]\s+")
_ACCENTED_UNITS = ("bodů", "punktów", "poäng", "pistettä", "točke", "taškų", "điểm")
_ACCENTED_LABELS = (
    *("příklad", "przykład", "példa", "örnek", "rätsel", "problème", "lösung", "lösning"),
    *("řešení", "riešenie", "rozwiązanie", "megoldás", "çözüm", "solución", "solução"),
)
_TRIMMED = " .,:;-–—·•|/+*_…"


class Caption(NamedTuple):
    numbers: tuple[str, ...] = ()
    title: str = ""
    points: tuple[int, ...] = ()
    each: bool = False
    """Whether the points are for each of several grids."""
    example: bool = False
    solution: bool = False


def is_prose(phrase: Phrase) -> bool:
    """Words, and not a row of outside clues."""
    words = re.search(r"[^\W\d_]{3}|[\u2e80-\ud7ff]", phrase.text)
    return bool(words or _POINTS.search(phrase.text))


def with_accents(text: str) -> str:
    """Mends the words that matter here, where a reader of English has garbled their accents."""
    for unit in _ACCENTED_UNITS:
        text = re.sub(rf"(?<=\d) ?(?:{_garbled(unit)})(?!\w)", f" {unit}", text)
    for word in _ACCENTED_LABELS:
        text = re.sub(rf"(?i)(?<!\w)(?:{_garbled(word)})(?!\w)", word.capitalize(), text)
    return text


def _garbled(word: str) -> str:
    """A pattern in which one accented letter may be anything, and the others may be bare."""
    bare = [f"[{it}{unicodedata.normalize('NFD', it)[0]}]" for it in word]
    accented = (at for at, it in enumerate(word) if not it.isascii())
    return "|".join("".join([*bare[:at], r"[^\s.,:)\]]{1,2}", *bare[at + 1 :]]) for at in accented)


def caption_of(text: str) -> Caption | None:
    """None for a page number, a total, a time and the like."""
    points: list[int] = []
    found = list(_POINTS.finditer(text))
    if len(found) > 1:  # In "3 points 20" either could be meant, and in "Tapa 3 (20 points)" not.
        found = [it for it in found if it[2]] or found
    for match in found:
        amounts = [int(it) for it in re.findall(r"\d+", match[2] or match[4])]
        points += amounts * int(match[1] or 1)
    for match in reversed(found):
        text = f"{text[: match.start()]} {text[match.end() :]}"
    if not points and (bracketed := _BRACKETED.search(text)) and bracketed.start() > 0:
        points = [int(it) for it in re.findall(r"\d+", bracketed[1])]
        text = text[: bracketed.start()]
    each = bool(points and _EACH.search(text))
    text = _EACH.sub("", text) if each else text
    text = " ".join(re.sub(r"[(\[【][\s+,/]*[)\]】]", " ", text).split()).strip(_TRIMMED)
    example = bool(_EXAMPLE.search(text)) and len(text) < 40
    example &= not re.search(rf"{_SOLVED}.*:\s*\S", text, re.IGNORECASE)  # "Example answer: 132"
    solution = bool(_SOLUTION.search(text)) and len(text) < 60
    if solution:
        text = _OF_THE.sub("", _SOLUTION.sub("", text).strip(_TRIMMED + "("))
    numbers: tuple[str, ...] = ()
    whole = text
    if numbered := _NUMBER.match(text):
        numbers, text = _numbers(*numbered.groups()), text[numbered.end() :]
    elif lettered := _LETTER.match(text):
        numbers, text = (lettered[1],), text[lettered.end() :]
    if _NOT_A_PUZZLE.search(whole) and not (numbers and points):
        return None
    text = re.sub(r"(?<=\w)\s*\[[^\]\d]*\]$", "", text)  # Its author.
    return Caption(numbers, text.strip(_TRIMMED), tuple(points), each, example, solution)


def _numbers(first: str, sign: str | None, last: str | None) -> tuple[str, ...]:
    if last and sign and first.isdigit() and 0 < int(last) - int(first) < 20:
        if sign in "&,+/":
            return first, last
        return tuple(str(it) for it in range(int(first), int(last) + 1))
    return (f"{first}{sign}{last}" if last else first,)
