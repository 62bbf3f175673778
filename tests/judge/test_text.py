from collections import Counter
from itertools import combinations

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from hall.bundled import CONFIG
from judge.files.text import ENCODINGS, Unsure, decode, read_text
from judge.refusal import Refusal


@given(
    st.text(st.characters(exclude_categories=["C"]) | st.sampled_from("+-~{}A\n\t"), max_size=30)
)
@example("a = '+ZeVnLIqe-'")
@example("~{<:Ky2;S{#,NpJ)l6HK!#~}")
@example("# coding: cp1251\nname = 'é'")
@example("<meta charset=windows-1251> é")
@example("BM,name\nMZ,ID3")
@example("name\n" + "a\n" * 150_000 + "é")
def test_utf_8_is_never_misread(text):
    assert decode(text.encode()).text == text


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
)
def test_every_bundled_file_in_any_kind_of_unicode(encoding):
    for path in CONFIG.rglob("*.toml"):
        text = path.read_text(encoding="utf-8")
        assert decode(text.replace("\n", "\r\n").encode(encoding)).text == text, path


def test_the_end_mark_of_dos_is_dropped():
    assert decode(b"name\rAnn\r\x1a").text == "name\nAnn\n"


@pytest.mark.parametrize(
    "data",
    [
        b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR",
        b"%PDF-1.4\n%\xe2\xe3\n",
        b"\xff\xfe\0",
        bytes(range(256)),
        b"name\n" * 200 + b"\0",
    ],
    ids=range(5),
)
def test_what_is_not_text_is_refused(data):
    with pytest.raises(Refusal, match=r"is not .*text.*save it as UTF-8"):
        decode(data)


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_each_encoding_can_be_chosen(encoding):
    assert decode("name".encode(encoding), None, encoding) == ("name", encoding)


@pytest.mark.parametrize(("encoding", "cause"), [("utf-8", "not text in utf-8"), ("hex", "one of")])
def test_a_wrong_choice_is_refused(encoding, cause):
    with pytest.raises(Refusal, match=cause):
        decode(b"Zo\xeb", None, encoding)


@pytest.mark.parametrize(
    "text", ['grid = """\n· · 1\n· 2 ·\n"""', 'title = "Café"', 'name = "Coupe d’été · 2027"']
)
def test_a_settings_file_in_windows_1252_is_read(tmp_path, text):
    (tmp_path / "a.toml").write_bytes(text.encode("cp1252"))
    assert read_text(tmp_path / "a.toml", 100) == text


WESTERN = ["Søren Kjær", "Hélène Dupré", "João Conceição", "Niccolò Forlì", "Zoltán Horváth"]
WESTERN += ["José Núñez", "Jürgen Müller", "Inês Magalhães"]


def test_mixed_western_names_are_read_or_refused_but_seldom_misread():
    outcomes = Counter()
    for names in combinations(WESTERN, 3):
        text = "\n".join(["name", *names])
        try:
            outcomes[decode(text.encode("cp1252")).text == text] += 1
        except Unsure as refusal:
            assert "windows-1252, with" in refusal.cause
            outcomes["asked"] += 1
        assert decode(text.encode("cp1252"), known=WESTERN).text == text
    assert outcomes[False] <= 2 < outcomes["asked"] < outcomes[True], outcomes
