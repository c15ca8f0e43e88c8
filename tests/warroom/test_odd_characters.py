"""Characters that break a file, or turn a line round."""

import pytest
from django.core.exceptions import ValidationError

from ledgers.models import Force, House
from tests.cast import Api, fresh
from warroom.accounts.models import Member
from warroom.web.fields import Line, Link

NOT_TEXT = ["\uffff", "\ufffe", "\ufdd0", "\ufdef", "\U0001fffe", "\U0010ffff", "\x1b", "\ud800"]
TURNING = "\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"


@pytest.mark.parametrize("field", [Line(), Link()], ids=["line", "link"])
@pytest.mark.parametrize("letter", NOT_TEXT, ids=ascii)
def test_what_is_not_text_is_refused_by_its_number(field, letter):
    with pytest.raises(ValidationError, match=rf"U\+{ord(letter):04X}"):
        field.clean(f"https://example.org/a{letter}b")


def test_direction_controls_are_dropped():
    assert Line().clean(f"The {TURNING} Hoste\u202e\u0301") == "The Host\u00e9"
    assert Link().clean("https://example.org/\u202efdp.exe") == "https://example.org/fdp.exe"
    with pytest.raises(ValidationError, match="required"):
        Line().clean(TURNING)


@pytest.mark.parametrize(
    "name", ["בית\u200f 7", "می\u200cروم", "🏴\u200d☠\ufe0f", "𠮷田", "\U0001fffd"]
)
def test_real_writing_is_kept(name):
    assert Line().clean(name) == name


def test_the_api_and_the_pages_keep_the_rule(cast, browse):
    answer = Api(cast.staff).post("places/new/", {"name": "Moat\uffff", "region": cast.north.pk})
    assert "U+FFFF" in answer.json()["errors"]["name"][0]
    ned = browse(cast.ned)
    assert "U+FFFF" in ned.post("/account/", {"name": "bot\uffff"}).text
    ned.post("/account/", {"name": "\u202ebot"})
    assert cast.ned.tokens.get().name == "bot"


@pytest.mark.parametrize("letter", ["\uffff", "\u202e", "\u2067"], ids=ascii)
def test_a_members_name_takes_neither(browse, letter):
    passwords = dict.fromkeys(("password1", "password2"), "winter is coming")
    page = browse().post("/accounts/signup/", {"username": f"ar{letter}ya", **passwords})
    assert "Enter a valid username" in page.text
    assert not Member.objects.exists()


def test_a_stored_name_turns_no_line_round(cast, browse):
    army = cast.army(cast.stark, 500)
    Force.objects.filter(pk=army.pk).update(name="The \u202eHost")
    cast.stock(fresh(army), gold=5)
    for url in (cast.stark.get_absolute_url(), army.get_absolute_url(), "/journal/"):
        page = browse().get(url)
        assert ("The Host" in page.text, "\u202e" in page.text) == (True, False)
        assert int(page["Content-Length"]) == len(page.content)


def test_a_stored_name_is_unchanged_in_a_forms_values_and_in_the_api(cast, browse):
    House.objects.filter(pk=cast.stark.pk).update(name="St\u202eark")
    assert 'value="St\u202eark"' in browse(cast.staff).get("/houses/stark/edit/").text
    assert Api().read("ledgers/stark/")["house"] == "St\u202eark"


def test_the_realms_name_keeps_the_rule(cast):
    answer = Api(cast.staff).post("world/name/", {"name": "Essos\uffff"})
    assert "U+FFFF" in answer.json()["errors"]["name"][0]
