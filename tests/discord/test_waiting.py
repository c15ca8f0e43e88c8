from battles.services import tallies, turns
from ledgers.models import Movement, Road
from tests.cast import fresh
from warroom.discord.buttons import Press, buttons_for_topic
from warroom.discord.waiting import waiting_for


def labels(rows):
    return [it["label"] for row in rows for it in row["components"]]


def test_a_wait_keeps_its_key_until_it_is_another(cast):
    battle = cast.battle()
    [first] = waiting_for(cast.ned)
    assert first.text == f"Confirm the tally for Stark: {battle.topic}"
    assert labels(first.components) == ["Confirm for Stark", "Retreat", "On the site"]
    tallies.confirm_tally(actor=cast.tywin, battle=battle, side="attacker", version=1)
    assert [it.key for it in waiting_for(cast.ned)] == [first.key]
    assert waiting_for(cast.tywin) == waiting_for(cast.reader) == []

    tallies.add_modifier(battle=battle, side="attacker", name="Ambush", amount=2, **cast.by_staff)
    [again] = waiting_for(cast.ned)
    assert again.key != first.key
    assert Press.read(again.buttons[0]["custom_id"]).data == {"side": "defender", "version": "2"}


def test_a_roll_waits_for_one_captain_at_a_time(cast):
    battle = cast.confirm(cast.battle())
    [thing] = waiting_for(cast.tywin)
    assert labels(thing.components) == [
        "Roll for Lannister",
        "Roll for me",
        "Retreat",
        "On the site",
    ]
    assert not waiting_for(cast.ned)
    turns.roll(actor=cast.tywin, battle=battle, side="attacker", turn=1)
    assert [it.text for it in waiting_for(cast.ned)] == [f"Roll for Stark in turn 1: {battle}"]


def test_staff_get_a_button_only_for_a_march_that_has_its_days(cast):
    Road.objects.create(start=cast.ford, end=cast.stark.seat.place, days=3, by_sea=False)
    cast.ask(cast.stark, 100)
    cast.ask(cast.lannister, 100)
    mapped, unmapped = (it.buttons[0] for it in waiting_for(cast.staff))
    assert mapped["label"] == unmapped["label"] == "Accept"
    assert "custom_id" in mapped
    assert unmapped["url"].endswith("/accept/")


def test_a_shared_message_has_the_moves_of_the_moment(cast):
    battle = cast.battle()
    rest = ["Roll for me", "Retreat", "My moves", "On the site"]
    assert labels(buttons_for_topic(battle.topic)) == ["Confirm", *rest]
    cast.confirm(battle)
    assert labels(buttons_for_topic(fresh(battle.topic))) == ["Roll", *rest]
    cast.play_out(battle)
    assert labels(buttons_for_topic(fresh(battle.topic))) == ["On the site"]


def test_staff_are_offered_only_the_side_that_waits_for_them(cast):
    cast.open([cast.army(cast.stark, 10)], [cast.army(cast.tully, 10)])
    (thing,) = waiting_for(cast.staff)
    assert {it.data.get("side") for it in thing.options} - {None} == {"defender"}


def test_staff_are_told_that_a_march_is_secret_and_cannot_withdraw_it(cast):
    Movement.objects.filter(pk=cast.ask(cast.stark, 10).pk).update(is_secret=True)
    (thing,) = waiting_for(cast.staff)
    assert thing.text.endswith("It is secret")
    assert [it.label for it in thing.options] == ["Accept", "Reject"]
