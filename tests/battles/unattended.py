"""Steps that the tests of battles which play themselves share."""

from datetime import timedelta

from battles.rules.sides import SIDES
from battles.selectors.waiting import next_steps
from battles.services import self_play, turns
from battles.services.stops import Stops
from tests.cast import fresh
from tests.markup import squeezed


def captain(cast, battle, side):
    return fresh(battle.topic).party(side).captain or cast.staff


def leave_to_site(cast, battle, *sides, **pause):
    for side in sides or SIDES:
        actor = captain(cast, battle, side)
        self_play.choose_who_rolls(actor=actor, battle=battle, side=side, pause=timedelta(**pause))


def roll(cast, battle, side):
    turn = fresh(battle).next_turn
    turns.roll(actor=captain(cast, battle, side), battle=battle, side=side, turn=turn)


def order(cast, battle, side, retreat_at=None, **stops):
    turns.set_standing_order(
        actor=captain(cast, battle, side),
        battle=battle,
        side=side,
        turn=fresh(battle).next_turn,
        retreat_at=retreat_at,
        stops=Stops(**stops),
    )


def steps(battle):
    return [(step.who, step.what) for step in next_steps(fresh(battle.topic))]


def told(member, battle):
    return [it.text for it in member.notices.filter(text__startswith=battle.topic.title)]


def path(battle, action=""):
    return f"topics/{battle.topic_id}/engagements/{battle.number}/{action}"


def page_of(client, battle):
    return squeezed(client.get(battle.get_absolute_url()).text)
