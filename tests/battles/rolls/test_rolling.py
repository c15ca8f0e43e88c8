import hashlib
import hmac
import json
import re
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from battles.posts.styles import STYLES
from battles.proofs.verifier import verify
from battles.rolls.models import Roll, Series
from battles.rolls.services.rolling import add_post, make_rolls
from battles.rolls.services.striking import strike_words
from ledgers.models import Character, Injury, Skill
from tests.audited import faults
from tests.cast import Api, fresh, refused
from warroom.members.deletion import delete_account
from warroom.world.models import StaffLogEntry


def sha256(text):
    return hashlib.sha256(text.encode()).hexdigest()


def die(proof, position, faces):
    """As docs/rolls.md gives it, with none of the site's code."""
    address = ["warroom-dice-1", [sha256(proof["phrase"])], proof["number"], "roll"]
    message = json.dumps([*address, proof["member"], 0, position], separators=(",", ":"))
    digest = hmac.digest(proof["secret"].encode(), message.encode(), "sha256")
    return int.from_bytes(digest, "big") % faces + 1


def test_a_roll_through_the_api_can_be_derived_by_anyone(cast):
    made = Api(cast.reader).do("rolls/", roll="2d20kh1 + 3 Spotting the ambush", phrase="ravens")
    shown, proof = (Api().read(f"rolls/{made['id']}/{it}") for it in ("", "proof/"))
    dice = [die(proof, at, 20) for at in range(2)]
    assert (shown["total"], shown["label"]) == (max(dice) + 3, "Spotting the ambush")
    assert (shown["handfuls"][0]["dice"], proof["phrase"]) == (dice, "ravens")
    assert "reader's roll 1" in verify(proof, shown["digest"]).lines[0]


def test_each_secret_is_committed_to_before_its_roll(cast, browse):
    api = Api(cast.ned)
    for number in (1, 3):
        promised = api.read("rolls/next/")
        assert promised["next_commitment"] in browse(cast.ned).get("/rolls/").text
        ids = api.do("rolls/", roll="d1000000\nd1000000")["made_together"]
        first, second = (api.read(f"rolls/{it}/") for it in ids)
        assert (promised["next_number"], first["number"]) == (number, number)
        assert second["number"] == number + 1
        assert sha256(first["secret"]) == sha256(second["secret"]) == promised["next_commitment"]
        assert first["total"] != second["total"]
        public = Api().read(f"rolls/members/{cast.ned.pk}/")
        assert public["next_commitment"] == first["next_commitment"] != first["commitment"]
    assert Api(cast.tywin).read("rolls/next/")["next_commitment"] != promised["next_commitment"]
    assert faults() == []


def test_the_next_secret_is_shown_nowhere(cast, browse):
    (roll,) = make_rolls(actor=cast.ned, roll="d6")
    secret, ned = Series.objects.get().next_secret, browse(cast.ned)
    pages = ["", f"{roll.pk}/", f"members/{cast.ned.pk}/"]
    read = [ned.get(f"/rolls/{it}").text for it in pages]
    read += [Api(cast.ned).get(f"rolls/{it}").text for it in (*pages, f"{roll.pk}/proof/", "next/")]
    assert not any(secret in it for it in read)


def test_one_bad_line_rolls_nothing(cast, browse):
    answer = Api(cast.ned).post("rolls/", {"roll": "\nd6\n4d6kh5"})
    assert (answer.status_code, answer.json()["code"]) == (400, "bad_keep")
    assert answer.json()["errors"]["roll"][0].startswith("Line 3, “4d6kh5”")
    page = browse(cast.ned).post("/rolls/", {"roll": "d6 Kept\nd6 +"})
    assert page.status_code == 400
    assert all(it in page.text for it in ("Nothing was rolled", "Line 2", "d6 Kept"))
    assert (Roll.objects.count(), Series.objects.count()) == (0, 0)


def test_a_double_click_rolls_once(cast, browse):
    ned = browse(cast.ned)
    once = re.search(r'name="once" value="(\w+)"', ned.get("/rolls/").text)[1]
    first, second = (ned.post("/rolls/", {"roll": "d20", "once": once}) for _ in range(2))
    assert first.url == second.url == Roll.objects.get().get_absolute_url()
    api, key = Api(cast.ned), {"headers": {"Idempotency-Key": "a"}}
    first, second = (api.post("rolls/", {"roll": "d20"}, **key).json() for _ in range(2))
    assert (first, Roll.objects.count()) == (second, 2)


def test_a_member_makes_120_rolls_a_minute(cast, browse):
    for lines in (20, 20, 20, 20, 20, 19):
        make_rolls(actor=cast.ned, roll="d6\n" * lines)
    api = Api(cast.ned)
    answer = api.post("rolls/", {"roll": "d6\nd6"})
    assert (answer.status_code, answer.json()["code"]) == (429, "too_fast")
    page = browse(cast.ned).post("/rolls/", {"roll": "d6\nd6"})
    assert (page.status_code, "at most 120 rolls a minute" in page.text) == (429, True)
    assert api.do("rolls/", roll="d6")["number"] == 120
    assert Api(cast.tywin).do("rolls/", roll="d6")["number"] == 1
    Roll.objects.update(at=timezone.now() - timedelta(seconds=61))
    assert api.do("rolls/", roll="d6")["number"] == 121


def test_a_character_adds_a_skill_less_injuries(cast):
    robb = cast.character("Robb", cast.stark)
    Character.objects.update(skills={"arms": 7})
    Injury.objects.create(character=robb, penalty=2, stands=True)
    made = Api(cast.ned).do("rolls/", roll="d20 * 2", character=robb.pk, skill="arms")
    proof = Api().read(f"rolls/{made['id']}/proof/")
    assert made["total"] == die(proof, 0, 20) * 2 + 5
    assert proof["character"] == {"name": "Robb", "skill": "Arms", "adds": 5}
    assert "It takes as given that Robb adds +5 for Arms." in verify(proof).lines


def test_only_ones_own_living_character(cast):
    robb, edmure = cast.character("Robb", cast.stark), cast.character("Edmure", cast.tully)
    for actor, character in ((cast.tywin, robb), (cast.staff, robb), (cast.ned, edmure)):
        with refused("not_yours"):
            make_rolls(actor=actor, roll="d6", character=character)
    assert make_rolls(actor=cast.staff, roll="d6", character=edmure)[0].character_name == "Edmure"
    with refused("no_character"):
        make_rolls(actor=cast.ned, roll="d6", skill=Skill.objects.first())
    Character.objects.update(state="dead")
    with refused("not_living", "Robb is dead"):
        make_rolls(actor=cast.ned, roll="d6", character=robb)


@pytest.mark.parametrize(
    ("key", "value", "words"),
    [
        ("total", 0, "The total"),
        ("secret", "another", "The commitment"),
        ("phrase", "another", "The phrase's digest"),
        ("number", 2, "The dice"),
        ("member", "tywin", "The dice"),
        ("expression", "5d100 + 1", "The total"),
        ("expression", "5d100 words", "The expression"),
        ("expression", "7", "cannot be rolled"),
        ("outcome", "Snow", "The outcome"),
        ("line", 2, "cannot be line 2"),
        ("character", {"name": "Robb", "skill": "Arms", "adds": 1}, "The total"),
        ("table", {"name": "Weather", "rows": [{"up_to": 1, "outcome": "Snow"}]}, "The outcome"),
    ],
)
def test_an_altered_proof_fails(cast, weather, key, value, words):
    (roll,) = make_rolls(actor=cast.ned, roll="5d100", table=weather)
    with refused("proof_differs", words):
        verify(roll.proof_data | {key: value})


def test_there_is_a_post_in_every_style(cast, browse):
    first, second = make_rolls(actor=cast.ned, roll="d20 Climbing\nd20 Falling")
    for style in STYLES:
        (part,) = Api().read(f"rolls/{first.pk}/post/?style={style}")["parts"]
        assert f"Climbing: {first.rolled.total}" in part
        assert first.digest in part
    both = browse().get(f"/rolls/{first.pk}/post/all/").text
    assert all(it in both for it in ("Climbing", "Falling", first.digest, second.digest))
    assert "holds" in browse().get(f"/rolls/{first.pk}/check/").text


def test_users_words_stay_text(cast, browse):
    (roll,) = make_rolls(actor=cast.ned, roll="d6 <b>bold</b>", phrase="<b>bold</b>")
    for path in ("", f"{roll.pk}/", f"{roll.pk}/post/", f"members/{cast.ned.pk}/"):
        page = browse().get(f"/rolls/{path}").text
        assert ("bold" in page, "<b>bold" in page) == (True, False)


def test_staff_strike_out_words_and_the_dice_stay(cast, browse):
    (roll,) = make_rolls(actor=cast.ned, roll="3d6 A slander", phrase="More slander")
    with refused("forbidden"):
        strike_words(actor=cast.ned, roll=roll, reason="Mine")
    Api(cast.staff).do(f"rolls/{roll.pk}/strike/", reason="Abuse")
    struck = fresh(roll)
    assert (struck.number, struck.rolled.dice) == (1, roll.rolled.dice)
    assert roll.digest in verify(struck.proof_data, struck.digest).lines[2]
    read = [browse().get(f"/rolls/{it}").text for it in ("", f"{roll.pk}/", f"{roll.pk}/post/")]
    assert "slander" not in "".join([*read, Api().get(f"rolls/{roll.pk}/proof/").text])
    assert StaffLogEntry.objects.first().reason == "Abuse"
    assert cast.ned.notices.filter(text__contains="struck out").count() == 1
    with refused("stale"):
        strike_words(roll=roll, **cast.by_staff)
    assert faults() == []


def test_a_deleted_accounts_rolls_stay_under_its_name(cast, browse):
    (roll,) = make_rolls(actor=cast.reader, roll="d6 Farewell")
    delete_account(member=cast.reader, **cast.by_staff)
    page = browse().get(f"/rolls/members/{cast.reader.pk}/").text
    assert ("reader&#x27;s roll 1" in page, "Farewell" in page) == (True, True)
    assert (fresh(roll).proof_data, faults()) == (roll.proof_data, [])
    with refused("deleted"):
        make_rolls(actor=cast.reader, roll="d6")


@pytest.mark.parametrize("path", ["999/", "1/?topic=x", "1/?topic=999", f"{10**30}/"])
def test_a_list_that_does_not_exist_is_not_found(cast, browse, path):
    assert browse(cast.staff).get(f"/rolls/members/{path}").status_code == 404
    assert Api(cast.staff).get(f"rolls/members/{path}").status_code == 404


def test_lists_take_a_fixed_number_of_queries(cast, browse, weather):
    topic, ned = cast.battle().topic, browse(cast.ned)
    paths = ["/rolls/", f"/rolls/members/{cast.ned.pk}/", f"/rolls/tables/{weather.pk}/"]
    paths += ["/api/v1/rolls/", topic.get_absolute_url()]

    def queries_after_more():
        make_rolls(actor=cast.ned, roll="Dawn\nDusk", table=weather)
        add_post(actor=cast.ned, topic=topic, body="/roll d6")
        with CaptureQueriesContext(connection) as queries:
            assert {ned.get(it).status_code for it in paths} == {200}
        return len(queries)

    assert queries_after_more() == queries_after_more()
