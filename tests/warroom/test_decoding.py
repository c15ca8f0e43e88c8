import pytest

from tests.cast import refused
from warroom.core.files import decode

UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-32"]


@pytest.mark.parametrize("encoding", ["cp1252", *UNICODE])
@pytest.mark.parametrize(
    "name", ["Lefèvre", "Þórður", "Väinö", "D’Arcy", "Red™", "5 €", "½", "é", "à la", "A — B"]
)
@pytest.mark.parametrize("plain_rows", [0, 400])
def test_one_western_character(name, encoding, plain_rows):
    text = f"House;Men\n{name};900\n" + "Umber;4000\n" * plain_rows
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize("encoding", ["cp1251", *UNICODE])
@pytest.mark.parametrize(
    "rows", ["Медведев;Простор;70", "Ночной Дозор;Стена;900\nОрлов;Речные земли;40"]
)
def test_cyrillic(rows, encoding):
    text = f"House;Region;Men\n{rows}\n"
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize("text", ["", "House;Men\nФрей;8\n", "charset=cp1251,Zoë", "§¶†‡" * 9])
def test_utf_8_is_never_taken_for_anything_else(text):
    assert decode(text.encode()) == text


def test_bytes_that_are_text_in_no_encoding():
    with refused("not_text"):
        decode(b"\x81\x98")
