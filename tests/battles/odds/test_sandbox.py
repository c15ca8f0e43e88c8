import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from battles.odds.limits import BATTLES_A_MINUTE, SandboxThrottle
from battles.rules.odds import battle_odds
from battles.scenarios.files import parse_scenario
from tests.cast import Api
from tests.markup import squeezed

ARMIES = {"attacker-men": "10k", "defender-men": "8,000"}


def scenario(**attacker):
    return {
        "kind": "field",
        "attacker": {"forces": [{"house": "A", "men": 10_000, "strength": 3}], **attacker},
        "defender": {"forces": [{"house": "D", "men": 8_000, "strength": 3}]},
    }


@pytest.fixture
def sandbox(browse):
    return lambda more: browse().get("/sandbox/", ARMIES | more, follow=True)


def test_typed_armies_and_their_scenario_have_the_same_odds(sandbox):
    typed = {
        "attacker-large": 1,
        "attacker-commanders": 1,
        "attacker-crown": "on",
        "attacker-royal": "on",
        "attacker-modifier": "−9",
        "attacker-retreat_at": "2k",
        "defender-scorpions": 2,
        "defender-native": "on",
        "homeland": 4,
        "fodder_percent": 0,
        "fodder_spares_last_man": "on",
    }
    file = scenario(
        dragons=[{"name": "Ash", "size": "large"}],
        commanders=[{"name": "Jon"}, {"name": "Aegon", "title": "king"}],
        royal=True,
        modifiers=[{"name": "Mud", "amount": -9}],
        retreat_at=2_000,
    ) | {"homeland": 4, "rulings": {"fodder_percent": 0, "fodder_spares_last_man": True}}
    file["defender"]["scorpions"] = 2
    file["defender"]["forces"][0]["native"] = True
    read = parse_scenario(file)
    odds = battle_odds(read.tally(), retreat_at=read.standing_orders())
    assert sandbox(typed).context["outlook"].chances["attacker"] == odds.attacker
    assert Api().do("odds/", **file)["attacker"] == odds.attacker


@pytest.mark.parametrize(("kind", "troops"), [("naval", 3), ("archery", 2_000)])
def test_the_other_kinds_count_their_own_troops(sandbox, kind, troops):
    page = sandbox({"kind": kind, "attacker-ships": 3, "defender-ships": 2, "seed": 1})
    side = page.context["outlook"].sides[0]
    assert side.standing == troops
    assert sum(band.chance for band in side.losses) == pytest.approx(1)


def test_an_empty_sandbox_starts_from_the_house_rules(cast, browse):
    cast.rule(unit_percent=25)
    rules = browse().get("/sandbox/").context["setup"].rules
    assert (rules.cleaned_data["unit_percent"], rules.cleaned_data["fodder_spares_last_man"]) == (
        25,
        False,
    )


def test_a_link_to_picked_houses_outlasts_their_ledgers_and_writes_nothing(cast, browse, sandbox):
    cast.dragon("Ash", cast.garrison(cast.stark))
    with CaptureQueriesContext(connection) as queries:
        first = sandbox({"attacker-house": "stark", "defender-house": "tully", "seed": 7}).context
    reads = ("SELECT", "DECLARE")  # PostgreSQL reads a long list through a cursor
    assert [it["sql"] for it in queries if not it["sql"].startswith(reads)] == []
    host = first["setup"].position.tally.attacker
    assert (host.men, host.forces[0].strength, host.scorpions, len(host.dragons)) == (
        40_000,
        4,
        4,
        1,
    )
    cast.stock(cast.garrison(cast.stark), men=5)
    cast.rule(unit_percent=50)
    later = browse().get(first["link"]).context
    assert (later["outlook"], later["sample"]) == (first["outlook"], first["sample"])
    assert browse().get(f"/sandbox/?{first['another']}").context["setup"].seed
    assert sandbox({"seed": 1}).context["sample"] != sandbox({"seed": 2}).context["sample"]


@pytest.mark.parametrize(
    ("field", "value", "words", "more"),
    [
        ("attacker-men", "lots", "not a whole number", {}),
        ("attacker-men", "11m", "at most 10,000,000 men", {}),
        ("defender-men", "", "no men", {}),
        ("defender-men", "4", "no archers", {"kind": "archery"}),
        ("attacker-ships", "", "no ships", {"kind": "naval"}),
        ("attacker-large", "20", "at most 20 dragons", {"attacker-infant": 1}),
        ("defender-royal", "on", "Only one side", {"attacker-royal": "on"}),
        ("attacker-house", "nobody", "valid choice", {}),
        ("unit_percent", "0", "Every fight must end", {}),
        ("die_faces", "101", "100", {}),
        ("seed", "x", "not a whole number", {}),
    ],
)
def test_a_wrong_value_is_told_at_its_field(sandbox, calculated, field, value, words, more):
    page = sandbox({field: value, **more})
    assert (page.status_code, calculated) == (400, [])
    assert words in re.search(f'id="id_{field}_error">(.*?)</div>', squeezed(page.text))[1]


@pytest.mark.parametrize("value", ["\0", "", "0", "-1", "9" * 5_000, "é" * 60, "<b>"])
@pytest.mark.slow
def test_nonsense_in_any_field_breaks_nothing(sandbox, browse, monkeypatch, value):
    monkeypatch.setattr(SandboxThrottle, "rate", "1000/min")
    names = re.findall(r'<(?:input|select)[^>]* name="([^"]+)"', browse().get("/sandbox/").text)
    assert len(names) > 50
    for name in names[:18] + names[-6:]:
        page = sandbox({name: value})
        assert page.status_code in (200, 400), name
        assert "<b>" not in page.text


def test_a_sample_past_its_limit_is_refused_and_the_odds_stay(sandbox):
    page = sandbox(
        {
            "attacker-large": 1,
            "defender-scorpions": 100,
            "scorpion_hits_on": 999,
            "scorpion_dice": 10,
            "seed": 1,
        }
    )
    assert "runs past the limit of 200 turns or 5,000 dice" in page.text
    assert page.context["outlook"]


def test_the_page_and_the_api_share_one_rate_limit(sandbox, browse):
    for _ in range(BATTLES_A_MINUTE):
        Api().do("odds/", kind="breach", siege_level=1)
    page = sandbox({})
    assert (page.status_code, Api().post("odds/", scenario()).status_code) == (429, 429)
    assert 0 < int(page["Retry-After"]) <= 61
    assert 'value="10000"' in page.text
    assert browse().get("/sandbox/").status_code == 200


@pytest.mark.parametrize(
    ("body", "code"),
    [
        (scenario(scorpions=101), "past_limit"),
        (scenario(padding="x" * 100_000), "past_limit"),
        (scenario(scorpoins=1), "bad_scenario"),
        (scenario(**{"\ud800": 1}), "not_json"),
        ({"kind": "breach", "siege_level": 6}, "bad_scenario"),
        ({"kind": "starve_out", "garrison": 1, "food": 1}, "no_odds"),
        ('{"kind": "fie', "not_json"),
        ('{"\\ud800": 1, "\\ud800": 2}', "not_json"),
        ("[" * 50_000, "not_json"),
    ],
    ids=range(9),
)
def test_the_api_refuses_before_it_calculates(db, calculated, body, code):
    assert (Api().post("odds/", body).json()["code"], calculated) == (code, [])
