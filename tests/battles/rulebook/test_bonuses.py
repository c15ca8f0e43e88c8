import pytest

from battles.rules.own_bonuses import own_points
from battles.services import reshaping
from ledgers.services import realm
from tests.audited import faults
from tests.battles.mistakes import leave
from tests.battles.rulebook.steps import FORD, KNIGHTS, bonuses_in_force, good, saving_form
from tests.cast import Api, fresh
from tests.markup import squeezed
from warroom.core.own_bonuses import MAX_BONUSES, OwnBonus
from warroom.world.models import StaffLogEntry, World

AT_THE_FORD = {"name": "Ford", "points": "+4", **FORD["when"]}
WOLVES = {"name": "Wolves", "points": 3, "when": {"house": "Stark"}}


@pytest.mark.parametrize(
    ("bonus", "sentence"),
    [
        (FORD, "+4 to the defender at a ford, for the first 2 turns"),
        (KNIGHTS, "+1 for each 500 knights, up to +5"),
        (WOLVES, "+3 to a side led by Stark"),
        ({"per": {"good": "war-elephants", "count": 1}}, "-2 for each war elephant"),
        (
            {"when": {"kind": "field", "ground": "hills", "outnumbered": True, "until_turn": 1}},
            "-2 to either side on land in the hills, when outnumbered, for the first turn",
        ),
    ],
)
def test_a_bonus_reads_as_a_sentence(bonus, sentence):
    assert OwnBonus(**{"name": "It", "points": -2} | bonus).sentence() == sentence


def test_staff_preview_a_bonus_and_then_save_it_once(cast, browse):
    staff = browse(cast.staff)
    page = staff.post("/rules/bonuses/new/", AT_THE_FORD | {"preview": "true"})
    assert "no place has the ground ford" in page.text
    assert bonuses_in_force() == []
    for _ in range(2):
        assert staff.post("/rules/bonuses/new/", saving_form(page)).status_code == 302
    assert bonuses_in_force() == [FORD]
    sentence = "+4 to the defender at a ford, for the first 2 turns"
    assert sentence in staff.get("/rules/bonuses/").text
    assert f"Added the bonus “Ford”: {sentence}" in browse().get("/rules/").text


@pytest.mark.parametrize(
    ("fields", "at"),
    [
        ({"points": 0}, "points"),
        ({"points": 1_001}, "points"),
        ({"until_turn": 0}, "until_turn"),
        ({"house": "Frey"}, "house"),
        ({"good": "unicorns", "count": 1}, "good"),
        ({"good": "gold"}, "count"),
        ({"good": "gold", "count": 0}, "count"),
        ({"at_most": 2}, "good"),
        ({}, "name"),
    ],
)
def test_a_bad_bonus_is_refused_at_its_field(cast, fields, at):
    cast.rule(bonuses=[FORD])
    answer = Api(cast.staff).post("rules/bonuses/new/", AT_THE_FORD | fields | {"reason": "So"})
    assert (answer.status_code, list(answer.json()["errors"])) == (400, [at])
    assert bonuses_in_force() == [FORD]


def test_there_is_a_limit(cast):
    cast.rule(bonuses=[KNIGHTS] * MAX_BONUSES)
    answer = Api(cast.staff).post("rules/bonuses/new/", AT_THE_FORD | {"reason": "So"})
    assert answer.json()["code"] == "past_limit"


def test_a_stale_form_cannot_change_another_bonus(cast, browse):
    cast.rule(bonuses=[FORD, WOLVES])
    api = Api(cast.staff)
    ford, wolves = (it["key"] for it in Api().read("rules/")["bonuses"])
    api.do("rules/bonuses/remove/", bonus=ford, reason="Dull")
    edit = {"name": "Wolves", "points": 5, "house": "stark", "reason": "More"}
    assert api.post("rules/bonuses/edit/", edit | {"bonus": ford}).status_code == 409
    assert api.post("rules/bonuses/remove/", {"bonus": ford, "reason": "Dull"}).status_code == 409
    assert "changed or removed" in browse(cast.staff).get(f"/rules/bonuses/edit/?bonus={ford}").text
    api.do("rules/bonuses/edit/", bonus=wolves, **edit)
    assert bonuses_in_force() == [WOLVES | {"points": 5}]
    assert StaffLogEntry.objects.first().summary == (
        "Changed the house rules. Removed the bonus “Wolves”: +3 to a side led by Stark; "
        "Added the bonus “Wolves”: +5 to a side led by Stark"
    )


def test_the_form_opens_with_the_bonus_even_if_the_realm_lacks_its_good(cast, browse):
    cast.rule(bonuses=[KNIGHTS])
    key = World.load().rulings.bonuses[0].key
    page = browse(cast.staff).get(f"/rules/bonuses/edit/?bonus={key}").text
    assert '<option value="knights" selected>' in page
    edit = {"name": "Knights", "points": 2, "reason": "More", **KNIGHTS["per"]}
    Api(cast.staff).do("rules/bonuses/edit/", bonus=key, **edit)
    assert bonuses_in_force() == [KNIGHTS | {"points": 2}]


def test_the_tally_says_why_each_applies(cast, browse):
    api = Api(cast.staff)
    api.do("goods/new/", name="Knights", shares_losses=True)
    cast.rule(bonuses=[FORD, KNIGHTS])
    lions = cast.army(cast.lannister, 9_000)
    cast.stock(lions, knights=1_200)
    battle = cast.open([lions], [cast.army(cast.stark, 9_000)])
    api.do(f"places/{cast.ford.pk}/edit/", ground="Ford", reason="It is one")
    page = squeezed(browse().get(battle.topic.get_absolute_url()).text)
    assert "1,200 knights, +1 for each full 500, up to +5</span></dt><dd>+2" in page
    assert "the defender; the ground is ford; for the first 2 turns</span></dt><dd>+4" in page
    assert "Ground: Ford." in browse().get(cast.ford.get_absolute_url()).text
    assert '<option value="Ford">' in browse(cast.staff).get("/places/new/").text
    assert "the same share of its Knights" in browse().get("/rules/").text


def test_a_house_keeps_its_bonus_under_a_new_name_and_no_other_gains_it(cast):
    cast.rule(bonuses=[WOLVES])
    battle = cast.confirm(cast.battle(typed_dice=True))
    cast.win_turn(battle)
    realm.save_house(house=cast.stark, name="Karstark", **cast.by_staff)
    realm.save_house(house=cast.lannister, name="Stark", **cast.by_staff)
    assert bonuses_in_force() == [WOLVES | {"when": {"house": "Karstark"}}]

    forces = [cast.army(cast.tully, 100)]
    reshaping.reinforce(battle=battle, turn=2, side="defender", forces=forces, **cast.by_staff)
    for tally in (fresh(battle).tally, cast.battle().tally):
        assert [own_points(tally, it, 2) for it in ("attacker", "defender")] == [0, 3]
    cast.win_turn(cast.confirm(fresh(battle)))
    leave(cast, battle, "retreat")
    assert faults() == []


def test_names_stay_text_and_a_good_goes_by_its_present_name(cast, browse):
    realm.save_good(good=good(cast), name="Lancers", **cast.by_staff)
    cast.rule(bonuses=[KNIGHTS | {"name": "<b>Horse</b>"}])
    page = browse().get("/rules/").text
    assert "+1 for each 500 lancers" in page
    assert "<b>Horse" not in page
