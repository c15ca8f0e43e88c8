from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from ledgers.models import Entry, Skill
from ledgers.models.skills import MAX_SKILLS
from ledgers.selectors.headings import CHARACTER_HEADINGS, heading_keys
from ledgers.selectors.skills import skill_today
from ledgers.services import characters, infirmary, skills
from ledgers.sheets.columns import columns_by_kind
from tests.cast import Api, fresh, refused
from warroom.world.models import StaffLogEntry, World


@pytest.fixture
def robb(cast):
    return cast.character("Robb", cast.stark)


def rate(cast, character, **ratings):
    skills.set_ratings(character=character, ratings=ratings, **cast.by_staff)


def skill(slug):
    return Skill.objects.get(slug=slug)


def test_ratings_go_in_the_journal_and_the_staff_log_and_tell_the_player(cast, robb):
    rate(cast, robb, arms=7, joust=2)
    Api(cast.staff).do(f"characters/{robb.pk}/ratings/", ratings={"joust": 0}, reason="A fall")
    assert fresh(robb).skills == {"arms": 7}
    assert Entry.objects.last().detail == "Robb: Joust 2 → 0"
    logged = StaffLogEntry.objects.first()
    assert (logged.summary, logged.reason) == ("Character Robb: Joust 2 → 0", "A fall")
    assert cast.ned.notices.first().url == f"/characters/{robb.pk}/"


def test_bad_ratings_change_nothing(cast, robb):
    for code, ratings in (
        ("over_the_cap", {"joust": 1, "arms": 11}),
        ("over_the_cap", {"arms": -1}),
        ("no_such_skill", {"song": 1}),
        ("no_change", {"arms": 0}),
    ):
        with refused(code):
            rate(cast, robb, **ratings)
    with refused("forbidden"):
        skills.set_ratings(actor=cast.ned, character=robb, ratings={"arms": 9}, reason="Mine")
    with refused("not_approved"):
        rate(cast, characters.add_character(actor=cast.ned, name="Jon", player=cast.ned), arms=1)
    assert fresh(robb).skills == {}


def test_a_renamed_skill_keeps_its_ratings_and_a_removed_one_loses_them(cast, robb):
    song = skills.save_skill(actor=cast.staff, name="Song", cap=5)
    rate(cast, robb, arms=3, song=5)
    skills.save_skill(skill=skill("arms"), name="Swordplay", cap=20, **cast.by_staff)
    skills.remove_skill(skill=song, **cast.by_staff)
    skills.save_skill(actor=cast.staff, name="Song", cap=1)
    assert fresh(robb).skills == {"arms": 3}
    first = Api().read("skills/")["results"][0]
    assert first == {"slug": "arms", "name": "Swordplay", "cap": 20, "is_standard": True}
    with refused("needed"):
        skills.remove_skill(skill=skill("arms"), **cast.by_staff)


def test_a_cap_below_a_rating_names_who_is_above_it(cast, robb):
    rate(cast, robb, arms=7)
    rate(cast, cast.character("Bran", cast.stark), arms=6)
    with refused("over_the_cap", "rating of Robb (7). Lower"):
        skills.save_skill(skill=skill("arms"), name="Arms", cap=6, **cast.by_staff)


@pytest.mark.parametrize("name", ["house", "Played-by", "STATUS:", "Arms rating", "Joust skill"])
def test_a_name_that_heads_another_column_is_refused(cast, name):
    with refused("name_taken"):
        skills.save_skill(actor=cast.staff, name=name, cap=5)


def test_the_reserved_names_are_those_of_the_sheet(db):
    fixed = [it for it in columns_by_kind()["characters"] if ":" not in it.key]
    known = {key for it in fixed for key in it.headings | heading_keys(it.perhaps)}
    assert known == heading_keys(CHARACTER_HEADINGS)


def test_there_is_a_limit_on_skills(cast, browse):
    for number in range(MAX_SKILLS - 3):
        Skill.objects.create(name=f"Lore {number}", slug=f"lore-{number}")
    with refused("past_limit"):
        skills.save_skill(actor=cast.staff, name="One more", cap=5)
    assert "Add a skill" not in browse(cast.staff).get("/skills/").text


def test_a_wound_heals_by_the_clock_and_a_maiming_only_by_hand(cast, robb):
    cast.rule(wound_days=2)
    rate(cast, robb, arms=4)
    wound, maiming = (
        infirmary.injure(character=robb, fate=it, **cast.by_staff) for it in ("wounded", "maimed")
    )
    assert skill_today(robb, "arms") == -1
    cast.end_days(2)
    read = Api().read(f"characters/{robb.pk}/")
    assert read["skills"]["arms"] == {"rating": 4, "today": 1}
    assert [(it["id"], it["heals_at"]) for it in read["injuries"]] == [(maiming.pk, None)]
    with refused("stale"):
        infirmary.heal(injury=wound, **cast.by_staff)
    infirmary.heal(injury=maiming, **cast.by_staff)
    assert (skill_today(robb, "arms"), Entry.objects.last().detail) == (
        4,
        "Robb's maiming is healed",
    )


def test_the_time_of_healing_allows_for_days_off_and_is_unknown_in_a_pause(cast, robb, browse):
    cast.rule(wound_days=3)
    tonight = World.load().next_day_at
    World.objects.update(dates_off=[(tonight + timedelta(days=1)).date().isoformat()])
    infirmary.injure(character=robb, fate="wounded", **cast.by_staff)
    (felt,) = browse().get(robb.get_absolute_url()).context["injuries"]
    assert felt.heals_at == tonight + timedelta(days=3)
    World.objects.update(paused_at=tonight - timedelta(days=1))
    assert "when day 3 ends. The clock is stopped." in browse().get(robb.get_absolute_url()).text


def test_the_dead_are_not_wounded(cast):
    with refused("dead"):
        ghost = cast.character("Rickard", cast.stark, state="dead")
        infirmary.injure(character=ghost, fate="wounded", **cast.by_staff)


def test_the_list_in_the_api_takes_a_fixed_number_of_queries(cast):
    counts = []
    for name in ("Arya", "Bran"):
        character = cast.character(name, cast.stark)
        infirmary.injure(character=character, fate="wounded", **cast.by_staff)
        with CaptureQueriesContext(connection) as queries:
            Api().read("characters/")
        counts.append(len(queries))
    assert counts[0] == counts[1]
