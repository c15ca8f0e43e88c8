"""Corrections and voids, at once and after the world has moved on."""

from contextlib import suppress
from datetime import timedelta

from battles.models import Engagement, Topic
from battles.rules.sides import SIDES, enemy_of
from tests.cast import fresh
from tests.war_machine.deck import draws
from tests.war_machine.moves.battles import reinforce
from tests.war_machine.site import Refused


def _correct(war, battle, **change):
    battle = fresh(battle)
    seen = {"revision": battle.revision, "turn": battle.next_turn}
    preview = war.do("Correct", battle, **seen, **change)["preview"]
    war.do("Correct", battle, **seen, **change, commit=preview["key"])


def _bonus(war, side, amount):
    return {"bonus_side": side, "bonus_name": war.name("Missed"), "bonus_amount": amount}


def _harmless(war, battle):
    """A little more for whoever won the first turn. Most often that changes no loss."""
    return _bonus(war, battle.turns.first().record.contest.winner, 1)


def _life_goes_on(war, topic):
    """Retreats arrive, castles eat and yield, and the victor may man a castle that it took."""
    war.wait(timedelta(days=1))
    if topic.castle:
        garrison = fresh(topic.castle).garrison
        with suppress(Refused):
            war.do("Transfer", war.army(garrison.house, topic.place, 1), target=garrison, men=90)


@draws("Correct", "field")
@draws("Correct", "naval")
@draws("Correct", "storm")
def correct_to_no_effect(war, kind):
    battle = war.settled(kind)
    _life_goes_on(war, battle.topic)
    _correct(war, battle, **_harmless(war, battle))
    if fresh(battle).state != battle.state:
        raise Refused("It had an effect after all")


@draws("Correct", "field", spare=True)
@draws("Correct", "naval")
@draws("Correct", "storm", spare=True)
def overturn(war, kind):
    battle = war.settled(kind)
    if not war.starts_afresh and war.chance(0.5):
        _life_goes_on(war, battle.topic)
    loser = enemy_of(battle.turns.first().record.contest.winner)
    _correct(war, battle, **_bonus(war, loser, 90))


@draws("Correct")
def correct_then_reinforce(war):
    battle = war.running("field")
    _correct(war, battle, royal="attacker", **_harmless(war, battle))
    reinforce(war, "field", fresh(battle))


@draws("Correct", times=5)
def correct_any_battle(war):
    fought = Engagement.objects.exclude(stage="void").filter(turns__number=1)
    battle, side = war.maybe(fought, 1) or war.running(), war.dice.choice(SIDES)
    line = war.any(battle.turns.first().tally_version.roster.sides[side].forces)
    changes = [
        _harmless(war, battle),
        _bonus(war, side, 25) | {"from_turn": war.dice.randint(1, battle.next_turn)},
        {"force": line.force_id, "size": war.dice.randint(1, 2 * (line.ships or line.men) + 1)},
        {f"{side}_rating": war.dice.randint(1, 5)},
        {f"{side}_scorpions": war.dice.randint(0, 9)},
    ]
    _correct(war, battle, **war.dice.choice(changes))


@draws("VoidTopic", "field", spare=True)
@draws("VoidTopic", "naval")
@draws("VoidTopic", "storm")
def void_a_result(war, kind):
    topic = war.settled(kind).topic
    _life_goes_on(war, topic)
    war.do("VoidTopic", fresh(topic))


@draws("VoidTopic", False, spare=True)
@draws("VoidTopic", True)
def void_a_hurried_battle(war, to_the_end):
    battle = war.confirmed(war.new_field(hurried=True).engagements.get())
    war.do("PlayTurn", battle, turn=1, to_the_end=to_the_end)
    war.do("VoidTopic", fresh(battle.topic))


@draws("VoidTopic", times=4)
def void_any_topic(war):
    war.do("VoidTopic", war.maybe(Topic.objects.exclude(state="void"), 1) or war.new_field())
