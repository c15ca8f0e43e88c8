import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from battles.services import tallies
from battles.services.lineups import Lineup
from battles.services.secrecy import hide_topic
from ledgers.services import characters, skills
from ledgers.services.secrecy import hide_ledgers
from tests.battles.mistakes import bloody_retreat, leave, void
from tests.cast import Api


def record(character, member=None):
    lines = Api(member).read(f"characters/{character.pk}/")["record"]
    return [(it["result"], it["is_void"]) for it in lines]


def commanded_by(cast, character):
    wolves = cast.army(cast.stark, 900, characters=[character] * (not character.commands.exists()))
    return cast.open([cast.army(cast.lannister, 900)], Lineup([wolves], [character]))


def test_names_stay_text_and_the_list_leads_to_the_page(cast, browse):
    skills.save_skill(actor=cast.staff, name="<i>Wit", cap=5)
    robb = cast.character("<b>Robb", cast.stark)
    page = browse().get(f"/characters/{robb.pk}/").text
    assert all(it in page for it in ("&lt;b&gt;Robb", "&lt;i&gt;Wit"))
    assert "<b>Robb" not in page
    assert f'href="/characters/{robb.pk}/"' in browse().get(f"/characters/?find={robb.pk}").text


@pytest.mark.slow
@pytest.mark.parametrize("hidden", ["stark", "lannister"])
def test_a_hidden_character_has_no_page_and_no_link_leads_there(cast, browse, hidden):
    robb = cast.character("Robb", cast.stark)
    cast.name_heir(cast.stark, robb, None)
    gaol = cast.army(cast.lannister, 10)
    characters.edit_character(character=robb, state="captive", force=gaol, **cast.by_staff)
    hide_ledgers(every=False, houses=[getattr(cast, hidden)], **cast.by_staff)
    url = robb.get_absolute_url()
    assert browse(cast.reader).get(url).status_code == 404
    assert Api(cast.reader).get(f"characters/{robb.pk}/").status_code == 404
    for path in ("/houses/stark/", "/captives/", "/staff/log/", "/journal/", "/characters/"):
        assert url not in browse(cast.reader).get(path).text, path
    own = browse(cast.ned)
    for link in re.findall(r'href="(/(?:forces|houses|places)/[^"]+)"', own.get(url).text):
        assert own.get(link).status_code == 200, link
    assert (gaol.name in own.get(url).text) == (hidden == "stark")


def test_the_record_has_the_coin_under_an_old_name_hides_with_its_topic_and_marks_a_void(cast):
    battle, *_ = bloody_retreat(cast)
    robb = battle.commands.get().character
    characters.edit_character(character=robb, name="The Young Wolf", **cast.by_staff)
    result = "Commanded for the defender, and lost. Died by the God's Coin (tails, tails)."
    assert record(robb) == [(result, False)]
    hide_topic(topic=battle.topic, is_hidden=True, **cast.by_staff)
    assert (record(robb), record(robb, cast.tywin)) == ([], [(result, False)])
    void(cast, battle.topic)
    assert record(robb, cast.ned) == [(result, True)]


def test_one_who_declined_to_command_has_no_record(cast):
    robb = cast.character("Robb", cast.stark)
    battle = commanded_by(cast, robb)
    tallies.answer_for_commander(actor=cast.ned, command=battle.commands.get(), consents=False)
    leave(cast, battle, "retreat")
    assert record(robb) == []


def test_a_longer_record_takes_no_more_queries(cast, browse):
    robb, counts = cast.character("Robb", cast.stark), []
    for fights in (1, 2):
        leave(cast, commanded_by(cast, robb), "retreat", "attacker")
        with CaptureQueriesContext(connection) as queries:
            assert len(browse().get(robb.get_absolute_url()).context["record"]) == fights
        counts.append(len(queries))
    assert counts[0] == counts[1]
