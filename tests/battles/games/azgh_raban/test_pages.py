import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from battles.games.azgh_raban.services import challenges, ritual
from tests.cast import Api, fresh
from warroom.world.services import show_odds


def test_the_practice_page_and_the_api_give_the_same_odds(db, browse):
    query = "mine=0-46-54&theirs=20/40/40&they_are_dwarf=true"
    wins = Api().read(f"tavern/odds/?{query}")["wins"]
    page = browse().get(f"/tavern/practice/?{query}").text
    assert f"{wins[0]:.1%}" in page
    assert "makes 90" in browse().get("/tavern/practice/?theirs=30-30-30").text
    assert "mine" in Api().get("tavern/odds/?theirs=20-40-40").json()["errors"]


def test_the_odds_switch_covers_the_tavern(tavern, browse):
    show_odds(actor=tavern.staff, shows_odds=False, reason="Guess")
    assert browse().get("/tavern/practice/").status_code == 403
    assert Api().get("tavern/odds/?mine=0-0-100&theirs=0-0-100").status_code == 403


def test_the_home_page_says_which_table_waits(tavern, browse):
    tavern.sit(tavern.balin)
    assert "Share the meal and ale" in browse(tavern.dori).get("/").text
    assert "Nothing needs you now" in browse(tavern.balin).get("/").text


def first_form(html):
    """What its button would send."""
    form = html.partition("<main")[2].partition("<form")[2].partition("</form>")[0]
    return dict(re.findall(r'<input type="hidden" name="(\w+)" value="([^"]*)"', form))


def test_a_split_is_shown_as_read_before_it_binds_against_the_computer(tavern, browse):
    table, client = challenges.play_the_computer(actor=tavern.ori), browse(tavern.ori)
    ritual.share_meal(actor=tavern.ori, table=table)
    address, revision = f"{table.get_absolute_url()}whisper/", table.revision
    typed = {"split": "round 3 gets 60, the others 20 and 20", "phrase": "ale"}
    for start in (table.get_absolute_url(), address):
        reading = client.post(address, first_form(client.get(start).text) | typed).text
        assert re.findall(r"<dd>(\d+)</dd>", reading) == ["20", "20", "60"]
        assert (fresh(table).pair[0].pools, fresh(table).revision) == (None, revision)
    client.post(address, first_form(reading))
    seat = fresh(table).pair[0]
    assert (seat.pools, seat.phrase, seat.table.state) == ([20, 20, 60], "ale", "rolling")
    assert client.post(address, typed | {"preview": "on"}).status_code == 409


@pytest.mark.parametrize("address", ["/tavern/players/", "/api/v1/tavern/players/"])
def test_reading_the_records_adds_up_no_games(tavern, browse, address):
    tavern.game(None)
    with CaptureQueriesContext(connection) as queries:
        assert "dori" in browse().get(address).text
    assert not [it for it in queries if "azgh_raban_seat" in it["sql"]]


@pytest.mark.parametrize("stake", ["0", "-5"])
def test_a_stake_of_nothing_is_refused_in_plain_words(tavern, browse, stake):
    page = browse(tavern.ori).post(
        f"{tavern.sit().get_absolute_url()}bet/", {"backs": 0, "stake": stake}
    )
    assert "Stake at least 1 coin." in page.text
    refill = Api(tavern.staff).post("members/ori/purse/", {"coins": stake, "reason": "Luck"})
    assert refill.json()["errors"] == {"coins": ["Give 1 or more."]}
