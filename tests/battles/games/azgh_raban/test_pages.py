from tests.cast import Api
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
