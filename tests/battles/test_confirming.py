"""Confirming in one press, the God's Coin answered for good, and the one notice."""

from battles.selectors.waiting import awaited_consents
from battles.services import assaults, coin_answers, enlisting, parley, tallies
from battles.services.lineups import Lineup
from ledgers.services import characters
from tests.battles.unattended import page_of, path, roll, told
from tests.cast import Api, fresh, refused


def led_by(cast, *commanders):
    wolves = cast.army(cast.stark, 8_000, characters=commanders)
    return cast.open([cast.army(cast.lannister, 10_000)], Lineup([wolves], commanders))


def answer(member, character, consents):
    coin_answers.answer_for_good(actor=member, character=character, consents=consents)


def test_confirming_consents_for_ones_own_characters_and_no_others(cast, browse):
    robb, arya = cast.character("Robb", cast.stark), cast.character("Arya", cast.stark)
    battle = led_by(cast, robb, arya)
    characters.edit_character(character=arya, player=cast.reader, **cast.by_staff)
    page = page_of(browse(cast.ned), battle)
    assert "Confirming puts Robb in command" in page
    Api(cast.ned).do(path(battle, "confirm/"), side="defender", version=1)
    assert [it.character for it in awaited_consents(battle)] == [arya]


def test_staff_who_confirm_for_a_side_do_not_consent_for_its_player(cast):
    battle = led_by(cast, cast.character("Robb", cast.stark))
    tallies.confirm_tally(actor=cast.staff, battle=battle, side="defender", version=1)
    assert len(awaited_consents(battle)) == 1


def test_always_is_not_asked_again_and_binds_no_later_player(cast):
    robb, arya = cast.character("Robb", cast.stark), cast.character("Arya", cast.stark)
    for character in (robb, arya):
        Api(cast.ned).do(f"characters/{character.pk}/gods-coin/", answer="always")
    characters.edit_character(character=arya, player=cast.reader, **cast.by_staff)
    with refused("forbidden"):
        answer(cast.staff, arya, True)
    assert [it.character for it in awaited_consents(led_by(cast, robb, arya))] == [arya]


def test_never_answers_the_battle_that_asks_and_keeps_the_character_out_of_later_ones(cast):
    robb, bran = cast.character("Robb", cast.stark), cast.character("Bran", cast.stark)
    battle = led_by(cast, robb)
    for character in (robb, bran):
        answer(cast.ned, character, False)
    assert fresh(battle).tally.defender.commanders == ()
    sally = assaults.sally(actor=cast.ned, topic=cast.siege())
    assert not sally.commands.exists()
    with refused("may_not_command", "never face"):
        enlisting.take_command(actor=cast.staff, battle=sally, character=bran, side="defender")
    answer(cast.ned, bran, None)
    enlisting.take_command(actor=cast.staff, battle=sally, character=bran, side="defender")
    assert len(awaited_consents(sally)) == 1


def test_a_captain_keeps_the_phrase_and_sees_all_that_changed_since_confirming(cast, browse):
    battle = cast.battle()
    Api(cast.ned).do(path(battle, "confirm/"), side="defender", version=1, phrase="winter <b>")
    cast.stock(battle.topic.forces_on("attacker")[0], men=12_000, scorpions=2)
    tallies.add_modifier(battle=battle, side="defender", name="Mud", amount=-2, **cast.by_staff)
    page = page_of(browse(cast.ned), battle)
    changes = [
        "Attacker: Lannister: 10,000 men → 12,000 men",
        "Attacker: scorpions: 0 → 2",
        "Defender: now has the modifier Mud (-2)",
    ]
    assert all(it in page for it in changes)
    assert 'value="winter &lt;b&gt;"' in page
    assert (
        Api().read(f"topics/{battle.topic_id}/")["engagements"][0]["tally_changes"] == changes[2:]
    )
    Api(cast.ned).do(path(battle, "confirm/"), side="defender", version=4)
    assert fresh(battle).defender_phrase == "winter <b>"


def test_one_notice_says_what_waits_and_the_next_replaces_it(cast, time):
    battle = led_by(cast, cast.character("Robb", cast.stark))

    def notices():
        found = [told(member, battle) for member in (cast.tywin, cast.ned)]
        return [[it.removeprefix(f"{battle.topic}: ") for it in own] for own in found]

    ready = "the tally is ready to check. You must confirm the tally for"
    assert notices() == [[f"{ready} Lannister."], [f"{ready} Stark."]]
    time.run(hours=24)
    assert notices()[0] == ["you have yet to confirm the tally for Lannister."]
    tallies.confirm_tally(actor=cast.tywin, battle=battle, side="attacker", version=1)
    tallies.confirm_tally(actor=cast.ned, battle=battle, side="defender", version=1)
    rolling = (
        "the tally is confirmed, and the dice can roll. You must roll for Lannister in turn 1."
    )
    assert notices() == [[rolling], []]
    offer = parley.offer_terms(
        actor=cast.tywin, topic=battle.topic, side="attacker", outcome="peace"
    )
    time.run(minutes=1)
    assert notices()[1] == [f"Lannister offered terms. You must answer {offer}."]
    roll(cast, battle, "attacker")
    assert notices() == [[], ["you must roll for Stark in turn 1."]]
    cast.play_out(battle)
    assert notices() == [[fresh(battle).outcome]] * 2
