"""What each card says in each state."""

from datetime import timedelta
from itertools import combinations

import pytest

from battles.cards import realm
from battles.cards.lettering import FACES, in_brief
from battles.services import voiding
from battles.tourneys.services.hosting import Plan
from ledgers.models import House, Place
from ledgers.selectors.map.geography import Geography
from ledgers.services import secrecy
from tests.battles.cards.reading import drawing, pixels, words
from tests.battles.mistakes import correct
from tests.cast import fresh
from tests.pictures import BLUE, GREEN, RED, give_map_picture, is_near, upload

HOUR = timedelta(hours=1)


def test_a_battle_from_its_tally_to_its_void(cast):
    battle = cast.battle(typed_dice=True)
    said = words(topic := battle.topic)
    assert {"Awaiting confirmation", "10,000", "8,000", "Not yet confirmed"} <= {*said}
    assert said[-2] == "tywin must confirm the tally for Lannister."

    cast.win_turn(cast.confirm(battle), "defender")
    record, said = battle.turns.get().record, words(topic)
    assert {"Turn 2", f"{record.standing['attacker']:,}", "of 10,000 men"} <= {*said}
    won = said.index(f"{record.contest.scores['defender']} · won turn 1")
    assert said.index("Stark") < won
    assert said[won - 3 : won] == [str(it) for it in record.contest.attempts[-1][1].dice]
    assert said[-1] == "Staff must type in the dice of turn 2."

    voiding.void_topic(topic=topic, **cast.by_staff)
    assert "Void" in words(topic)
    assert "of 10,000 men" not in words(topic)


def test_a_result_and_its_correction(cast):
    cast.play_out(battle := cast.confirm(cast.battle(9_000, 500)))
    said = words(battle.topic)
    assert "Finished" in said
    assert said.index("Lannister") < said.index("Victor") < said.index("Stark")
    assert fresh(battle.topic).outcome in " ".join(said)
    correct(cast, battle, homeland=1)
    assert "Finished · corrected" in words(battle.topic)


def test_a_battle_by_morale_shows_it(cast):
    cast.rule(battle_system="morale")
    battle = cast.confirm(cast.battle(typed_dice=True))
    cast.win_turn(battle)
    shown = [it for it in words(battle.topic) if it.startswith("morale")]
    assert shown == [f"morale {it}" for it in fresh(battle).state.morale.values()]
    assert shown[0] != shown[1]


def test_a_siege_counts_its_days_and_keeps_its_larder_secret(cast):
    siege = cast.siege(food=777)
    cast.end_days(2)
    before = drawing(siege)
    assert {"Day 3", "10,000", "men at the gates", "2,000", "men inside the walls"} <= {
        *words(siege)
    }
    cast.stock(cast.garrison(cast.stark), food=5)
    assert drawing(siege) == before


def test_a_house_has_its_figures_its_fight_and_its_sigil(cast, browse):
    cast.fleet(cast.stark, 1)
    title = cast.battle().topic.title
    assert words(cast.stark) == [
        *("Stark", "Of North · seat at Winterfell", "40,000", "men", "1", "castle", "1", "ship"),
        f"Now fighting: {title}",
    ]
    browse(cast.ned).post("/houses/stark/sigil/", {"picture": upload()})
    card = pixels(cast.stark)
    assert is_near(card.getpixel((50, 60)), RED)
    assert is_near(card.getpixel((120, 60)), GREEN)


def test_a_hidden_house_has_only_its_name_and_shield(cast):
    secrecy.hide_ledgers(every=False, houses=[cast.stark], **cast.by_staff)
    assert words(cast.stark) == ["Stark"]
    assert cast.stark.field_colour in drawing(cast.stark)


def test_a_tourney_from_its_entries_to_its_champion(cast, lists):
    tourney = lists.announce(round_every=HOUR)
    assert "Nobody has entered yet" in words(tourney)
    lists.enter(tourney, lists.robb, mystery_name="The Grey Knight")
    lists.enter(tourney, lists.jaime)
    assert "2 entered: The Grey Knight, Jaime" in words(tourney)
    lists.start(tourney)
    assert {"The Grey Knight", "v", "Jaime", "Under way"} <= {*words(tourney)}
    assert cast.lannister.field_colour in drawing(tourney)
    assert cast.stark.field_colour not in drawing(tourney)
    assert "Robb" not in drawing(tourney)
    lists.play(tourney)
    champion = tourney.entrants.get(character=lists.robb).full_name
    assert words(tourney)[2:5] == ["Finished", "Joust", champion]
    lists.void(tourney)
    assert champion not in words(tourney)


def test_a_melee_lists_its_field(lists):
    tourney = lists.announce(Plan("melee", "blunted", 0, 0), round_every=HOUR)
    lists.add(tourney, 11)
    said = words(lists.start(tourney))
    assert (said.count("v"), sum(it.startswith("Rider") for it in said)) == (0, 8)
    assert "Melee, with 11 entrants." in said


def test_the_map_has_fights_and_marches_and_nothing_collides(cast, time):
    cast.battle()
    time.march(cast.tully, 3)
    assert {"1 battle · 1 force on the move", "Ford", "10k", "8k", "1k"} <= {*words(None)}
    drawn = realm._Sheet(Geography.load()).drawn()
    boxes = [it.box for kind in ("fights", "castles", "tokens", "names") for it in drawn[kind]]
    assert len(drawn["marches"]) == 1
    assert not any(one.meets(other) for one, other in combinations(boxes, 2))


def test_the_map_is_drawn_on_its_picture(cast):
    give_map_picture(cast, 600, 400)
    card = pixels(None)
    assert card.size == (720, 480 + realm.HEADING)
    assert is_near(card.getpixel((100, 150)), RED)
    assert is_near(card.getpixel((100, 500)), BLUE)


def test_an_empty_realm_says_so(db):
    assert words(None) == ["Warroom", "The map is blank."]


def test_markup_in_a_name_stays_text(cast):
    name = '<image href="x.png"/> & {{ co }}'
    House.objects.filter(pk=cast.stark.pk).update(name=name)
    Place.objects.filter(pk=cast.ford.pk).update(name="\x07\u202e</text>")
    assert words(cast.stark)[0] == name
    assert "</text>" in words(None)
    assert pixels(cast.stark).size == (720, 250)


@pytest.mark.parametrize(
    ("name", "spelt"),
    [
        ("Старк Ωδή Việt", "Старк Ωδή Việt"),
        ("北京", "BeiJing"),
        ("🐺 Wolves 🐺", "Wolves"),
        ("🐺", "wolf"),
    ],
)
def test_letters_that_the_typefaces_lack_are_put_into_latin_ones(name, spelt):
    assert FACES["serif"].spelt(name) == spelt


@pytest.mark.parametrize("text", ["W" * 60, "Wide words " * 40, "Short", ""])
@pytest.mark.parametrize("most", [1, 2])
def test_words_keep_to_their_room_and_stay_legible(text, most):
    lines, size = FACES["strong"].fitted(text, 40, 300, most)
    assert len(lines) <= most
    assert size == (24 if len(text) > 5 else 40)
    assert max(FACES["strong"].width(it, size) for it in lines) <= 300
    assert lines[-1].endswith("…") == (len(text) > 5)


def test_a_brief_number_never_claims_more():
    numbers = 999, 1_000, 9_999, 999_999, 1_250_000, 3 * 10**9
    assert [*map(in_brief, numbers)] == ["999", "1k", "9.9k", "999k", "1.2M", "3B"]


def test_allies_do_not_read_as_a_bonus(cast):
    defenders = [cast.army(it, 100) for it in (cast.stark, cast.tully)]
    battle = cast.open([cast.army(cast.lannister, 100)], defenders)
    assert {"Lannister", "Stark & allies"} <= {*words(battle.topic)}
