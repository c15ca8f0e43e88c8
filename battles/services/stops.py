"""“Stop and ask me”: holding a battle between turns until a captain says whether to fight on."""

from dataclasses import asdict, dataclass

from battles.models import Engagement, Instructions
from battles.rules.records import TurnRecord
from battles.rules.sides import Side
from battles.rules.variants import VARIANTS
from battles.selectors.waiting import standing_orders
from warroom.core.errors import Refusal
from warroom.core.words import amount_of, listed
from warroom.world.models import World


@dataclass(frozen=True)
class Stops:
    ask_at: int | None = None
    ask_at_chance: int | None = None
    ask_if_dragon_falls: bool = False


def set_stops(battle: Engagement, side: Side, stops: Stops) -> None:
    if stops.ask_at_chance and not World.load().shows_odds:
        message = "Staff keep the odds hidden, so an order cannot go by them."
        raise Refusal("odds_hidden", message, field="ask_at_chance")
    battle.instructions.update_or_create(side=side, defaults=asdict(stops))


def ask_those_who_said_to(battle: Engagement, record: TurnRecord) -> None:
    """After a turn. A number that is met is spent, or it would ask again after every turn."""
    for given in battle.instructions.all():
        reasons = (_few_left(battle, given), _poor_chance(battle, given), _fallen(record, given))
        given.asked_because = listed(filter(None, reasons))
        given.save()


def ask_after_correction(battle: Engagement) -> None:
    """The site does not roll on through a battle that its captains have not seen."""
    if battle.stage == Engagement.Stage.FIGHTING and not battle.opening_roll:
        battle.instructions.exclude(pause=None).update(asked_because="staff corrected the battle")


def _few_left(battle: Engagement, given: Instructions) -> str:
    standing = battle.state.standing[given.on]
    if standing > (given.ask_at or 0):
        return ""
    given.ask_at = None
    return f"you are down to {amount_of(standing, VARIANTS[battle.tally.kind].troops)}"


def _poor_chance(battle: Engagement, given: Instructions) -> str:
    """As the captain sees the odds: with their own order to retreat, and not the enemy's."""
    if not (least := given.ask_at_chance):
        return ""
    own_order = standing_orders(battle).of(given.on)
    try:
        chance = getattr(battle.rules.odds(battle.tally, battle.state, own_order), given.on)
    except Refusal:
        given.ask_at_chance = None
        return "it is too large for its odds to be worked out"
    if chance * 100 > least:
        return ""
    given.ask_at_chance = None
    return f"your chance of winning is {least}% or less"


def _fallen(record: TurnRecord, given: Instructions) -> str:
    fallen = [shot.target for shot in record.shots if shot.downed]
    if not (fallen and given.ask_if_dragon_falls):
        return ""
    return f"{listed(fallen)} {'has' if len(fallen) == 1 else 'have'} fallen"
