"""What the home page says that a member is waiting for."""

from battles.services import declarations
from ledgers.bundles import Bundle
from ledgers.services import characters, deals, holders, levies, marches, petitions
from tests.passing_time import time_in
from warroom.dashboard.awaited import awaited_by


def test_one_who_has_asked_for_a_house_is_not_told_to_choose(cast, browse):
    client = browse(cast.reader)
    assert "Choose a House" in client.get("/").text
    holders.ask_for_house(actor=cast.reader, house=cast.tully)
    page = client.get("/").text
    assert "Choose a House" not in page
    assert "Staff to grant you Tully" in page


def test_all_that_a_holder_has_asked_for(cast):
    ned, stark = cast.ned, cast.stark
    with time_in(cast) as time:
        characters.add_character(actor=ned, name="Jory", house=stark, player=ned)
        levies.set_levy(house=stark, cap=50_000, pool=10, **cast.by_staff)
        petitions.ask_to_muster(actor=ned, house=stark, castle=stark.seat, men=5)
        gift = {"gives": Bundle(goods={"gold": 1}), "asks": Bundle()}
        deals.propose_deal(actor=ned, house=stark, partner=cast.lannister, **gift)
        cast.ask(stark, 10)
        time.march(stark, 3)
        marches.ask_for_recall(actor=ned, movement=time.march(stark, 3))
        declarations.besiege(actor=ned, force=cast.army(stark, 50, cast.lannister.seat.place))
    siege = "Staff to open Stark's siege of Lannister at Rock"
    assert [it.what for it in awaited_by(ned)] == [
        "Staff to approve Jory",
        "Staff to let you muster 5 men at Winterfell",
        "Lannister to answer your deal",
        "Staff to let 1st Stark army go to Ford",
        "2nd Stark army to reach Ford",
        "Staff to recall 3rd Stark army",
        siege,
    ]
    assert [it.what for it in awaited_by(cast.tywin)] == [siege]
    assert awaited_by(cast.reader) == []
