"""A rule system and a kind, each added from this file alone, go all the way through the site."""

import pytest

from battles.dice.source import Address
from battles.kinds import table
from battles.kinds.one_fight import OneFight
from battles.models import Engagement
from battles.posts.blocks import Line, Strong
from battles.proofs.checks import compare
from battles.proofs.replays import REPLAYS
from battles.proofs.verifier import verify
from battles.rules import systems
from battles.rules.records import Bonus
from battles.rules.sides import SIDES, Ending
from battles.scenarios.files import parse_scenario
from battles.services import assaults, lineups, turns
from battles.services.closing import close_topic
from battles.services.lineups import Lineup
from battles.services.settlement import settle
from tests import audited
from tests.battles.mistakes import correct, leave, void
from tests.cast import Api, fresh, ledger, refused
from warroom.world.lock import write_lock


class SuddenDeath(systems.RuleSystem):
    """The defender has +100, and whoever loses the second turn leaves the field."""

    name, version = "sudden", 1

    def bonuses(self, tally, before, side):
        return (Bonus(name="Dug in", amount=100, source="always"),) * (side == "defender")

    def figures(self, tally, before):
        return {"turns": 2}

    def play_turn(self, tally, before, dice, orders):
        state, record = super().play_turn(tally, before, dice, orders)
        if record.number < 2:
            return state, record
        ending = {"ending": Ending(result=record.contest.winner, how="standing_order")}
        return state.model_copy(update=ending), record.model_copy(update=ending)


class GentlerSuddenDeath(SuddenDeath):
    version = 2

    def bonuses(self, tally, before, side):
        return ()


def toss(dice):
    return SIDES[dice.roll(Address(1, "toss", "coin", 0, 0), 2) - 1]


class Toss(table.EngagementKind):
    name, label = "toss", "The toss"

    @staticmethod
    def replay(proof, dice):
        compare("The toss", toss(dice), proof.record)
        return []

    def play(self, engagement, dice):
        engagement.record_data = toss(dice)
        return f"{engagement.topic.party(engagement.record_data)} calls it right."

    def carry_out(self, journal, engagement):
        ending = Ending(result=engagement.record_data, how="contest")
        close_topic(engagement.topic, journal, ending, "stay", engagement.outcome)

    def result_blocks(self, engagement):
        return [Line("The coin spins."), Strong(engagement.outcome)]


class Wager(OneFight):
    name, label = "toss", "A wager"
    needs_forces = False


@pytest.fixture(autouse=True)
def _toys(db):
    tables = (systems.SYSTEMS, table.ENGAGEMENT_KINDS, table.TOPIC_KINDS, REPLAYS)
    known = [set(it) for it in tables]
    systems.register(SuddenDeath())
    table.register(Toss(), Wager())
    yield
    for it, names in zip(tables, known, strict=True):
        for name in set(it) - names:
            del it[name]


def post_of(browse, topic):
    return browse().get(f"{topic.get_absolute_url()}post/").text


@pytest.mark.slow
def test_a_new_rule_system_is_played_settled_proved_and_posted(cast, browse):
    battle = cast.confirm(cast.battle(rules_system="sudden"))
    turns.roll(actor=cast.tywin, battle=battle, side="attacker", turn=1)
    odds = Api().read(f"topics/{battle.topic_id}/odds/")
    assert (odds["defender"], odds["expected_turns"], odds["method"]) == (1, 2, "simulated")
    cast.play_out(battle)
    assert battle.outcome.startswith("Stark wins: Lannister retreats")
    assert (ledger(cast.lannister)["men"], ledger(cast.stark)["men"]) == (38_000, 39_800)
    assert all(it in post_of(browse, battle.topic) for it in ("Dug in +100", "Turns 2"))
    assert "Dug in" in browse().get(battle.get_absolute_url()).text

    proof = Api().read(f"topics/{battle.topic_id}/proof/")
    verify(proof, battle.digest)
    with refused("proof_differs"):
        verify(proof | {"rules_system": "attrition"})
    correct(cast, battle, sizes={battle.topic.forces_on("defender")[0].pk: 20_000})
    assert (ledger(cast.lannister)["men"], audited.faults()) == (36_000, [])


def test_a_new_version_leaves_the_old_ones_battles_as_they_were(cast):
    old = cast.confirm(cast.battle(rules_system="sudden"))
    systems.register(GentlerSuddenDeath())
    new = cast.confirm(cast.battle(rules_system="sudden"))
    for battle, version, bonuses in ((old, 1, 1), (new, 2, 0)):
        cast.play_out(battle)
        rolls = battle.turns.first().record.contest.attempts[0]
        assert (battle.rules_version, len(rolls[1].bonuses)) == (version, bonuses)
        verify(battle.proof_data)


class ThinWalls(systems.Attrition):
    version = 2

    def bonuses(self, tally, before, side):
        return (Bonus(name="Dug in", amount=100, source="always"),) * (side == "defender")

    def breach(self, wall, rulings, dice):
        return super().breach(wall, rulings, dice).model_copy(update={"winner": "attacker"})


@pytest.mark.slow
def test_a_siege_keeps_its_version_and_a_later_one_has_its_own_breach_and_odds(cast):
    topic = cast.siege()
    systems.register(ThinWalls())
    assert assaults.assault(actor=cast.tywin, topic=topic).rules_version == 1
    wall = {"kind": "breach", "siege_level": 3, "dice": [20, 20, 20, 1, 1]}
    results = [parse_scenario(wall | {"rules_version": it}).play("").summary for it in (1, 2)]
    assert [it["result"] for it in results] == ["defender", "attacker"]
    side = {"forces": [{"house": "A", "men": 10, "strength": 1}]}
    field = {"kind": "field", "rules_version": 2, "attacker": side, "defender": side}
    assert parse_scenario(field).foretell().summary["defender"] == 1


def test_scenarios_and_the_sandbox_take_the_new_system(browse):
    side = {"forces": [{"house": "A", "men": 1_000, "strength": 1}]}
    data = {"kind": "field", "rules_system": "sudden", "attacker": side, "defender": side}
    played = parse_scenario(data).play("any secret").summary
    assert (played["result"], played["survivors"]["attacker"]) == ("defender", {"A": 800})
    assert parse_scenario(data).foretell().summary["defender"] == 1
    assert Api().do("odds/", **data)["expected_turns"] == 2
    query = "system=sudden&attacker-men=1000&defender-men=1000&seed=1"
    page = browse().get(f"/sandbox/?{query}", follow=True)
    assert (len(page.context["sample"].turns), "Dug in" in page.text) == (2, True)


def test_unknown_rules_are_refused(cast):
    battle = cast.confirm(cast.battle())
    turns.play_turns(actor=cast.staff, battle=battle, turn=1)
    Engagement.objects.update(rules_version=99)
    for move in (lambda: cast.play_out(battle), lambda: leave(cast, battle, "retreat")):
        with refused("unknown_rules", "“attrition 99”"):
            move()
    Engagement.objects.update(rules_version=1)
    cast.play_out(battle)
    with refused("not_a_proof", "“attrition 99”"):
        verify(battle.proof_data | {"rules_version": 99})
    with refused("unknown_rules"):
        cast.battle(rules_system="morris")
    side = {"forces": [{"house": "A", "men": 1_000, "strength": 1}]}
    with refused("unknown_rules"):
        parse_scenario({"kind": "field", "rules_version": 99, "attacker": side, "defender": side})


def test_the_guides_proofs_have_no_key_that_the_first_release_lacked(cast):
    battle = cast.battle()
    leave(cast, battle, "retreat")
    assert {"rules_system", "record"}.isdisjoint(battle.proof_data)


def test_a_new_kind_with_no_forces_is_played_settled_proved_and_posted(cast, browse):
    sides = {
        "attacker": Lineup([], name="Ser Heads", captain=cast.reader),
        "defender": Lineup([], name="Ser Tails"),
    }
    topic = lineups.open_topic(actor=cast.staff, place=cast.ford, lineups=sides, kind="toss")
    fight = topic.engagements.get()
    with write_lock():
        settle(fight, fight.dice, cast.staff)

    topic = fresh(topic)
    outcome = f"{topic.party(topic.result)} calls it right."
    assert (topic.state, topic.outcome, topic.claim) == ("finished", outcome, None)
    assert outcome in cast.reader.notices.first().text
    assert all(it in post_of(browse, topic) for it in ("The coin spins.", outcome, fight.digest))
    assert outcome in browse().get(topic.get_absolute_url()).text
    assert Api().read(f"topics/{topic.pk}/")["engagements"][0]["kind"] == "toss"

    proof = Api().read(f"topics/{topic.pk}/proof/")
    verify(proof, fight.digest)
    with refused("proof_differs", "The toss"):
        verify(proof | {"record": "nobody"})
    assert audited.faults() == []
    void(cast, topic)
    assert audited.faults() == []
