"""The end of a battle: the God's Coin, and then the settlement, exactly once."""

from collections.abc import Mapping, Sequence

from battles.dice.source import Dice
from battles.dice.typed import TypedDice
from battles.models import Engagement
from battles.rules.coin import flip_gods_coin, who_flips
from battles.rules.sides import SIDES, Ending, Side, enemy_of
from battles.services.chronicle import log_staff, touch
from battles.services.conclusion import after_battle
from battles.services.posting import open_settlement, post_phase, publish_proof
from ledgers.models import Character
from ledgers.services.characters import kill
from ledgers.services.journal import Journal
from warroom.accounts.models import Member
from warroom.accounts.viewer import require_staff
from warroom.errors import Refusal
from warroom.words import counted
from warroom.world.lock import reread, write_lock

_ONE_SIDE = {
    "destroyed": "is destroyed",
    "surrender": "surrenders",
    "retreat": "retreats",
    "standing_order": "retreats on a standing order",
    "deserted": "has nobody left on the field",
}
_ONE_SIDES_ARCHERS = _ONE_SIDE | {
    "destroyed": "has no archers left",
    "retreat": "breaks off",
    "standing_order": "breaks off on a standing order",
}
_BOTH_SIDES = {
    "destroyed": "are destroyed",
    "standing_order": "leave on standing orders",
    "deserted": "leave the field",
}


def end_battle(battle: Engagement, ending: Ending, actor: Member | None) -> None:
    """With typed-in dice, the settlement waits for the flips of the coin."""
    await_coins(battle, ending)
    battle.topic.own_blockade.update(awaits_settlement=True)
    if not (battle.typed_dice and facing_the_coin(battle)):
        settle(battle, battle.dice, actor)


def await_coins(battle: Engagement, ending: Ending) -> None:
    battle.state_data = battle.state.model_copy(update={"ending": ending}).model_dump(mode="json")
    battle.stage = Engagement.Stage.COINS
    battle.save()
    touch(battle.topic)


@write_lock()
def type_coins(*, actor: Member, battle: Engagement, flips: Mapping[str, Sequence[int]]) -> None:
    require_staff(actor)
    reread(battle)
    if battle.stage != Engagement.Stage.COINS:
        raise Refusal.stale("This battle is not waiting for the God's Coin.")
    log_staff(battle.topic, actor, "Typed in the flips of the God's Coin")
    settle(battle, TypedDice(flips), actor)


def facing_the_coin(battle: Engagement) -> list[tuple[Side, str]]:
    state = battle.state
    tallies = [sheet.tally for sheet in battle.phases_fought]
    return who_flips(tallies, state.ending.result) if state.ending else []


def settle(battle: Engagement, dice: Dice, actor: Member | None) -> None:
    journal = open_settlement(battle, actor, decide(battle, dice))
    post_phase(journal, battle)
    publish_proof(battle)
    carry_out(journal, battle)


def decide(battle: Engagement, dice: Dice) -> str:
    """Flips the God's Coin, and gives the outcome in words. Nothing is saved yet."""
    ending = battle.state.ending
    assert ending is not None
    fates = flip_gods_coin(facing_the_coin(battle), battle.rulings, dice)
    battle.fates_data = [fate.model_dump(mode="json") for fate in fates]
    return _describe(battle, ending)


def carry_out(journal: Journal, battle: Engagement) -> None:
    """All that follows from the result, once the losses are posted."""
    ending, ids = battle.state.ending, commander_ids(battle)
    assert ending is not None
    for fate in battle.fates:
        if fate.dies:
            kill(journal, Character.objects.get(pk=ids[fate.name]), "dies by the God's Coin")
    after_battle(battle, journal, ending)


def _describe(battle: Engagement, ending: Ending) -> str:
    turns, names = battle.state.turns_played, battle.sheet.names
    when = f"after {counted(turns, 'turn')}" if turns else "with no turn fought"
    if ending.how == "hunger":
        return f"{names['attacker']} wins: the garrison is starved out {when}."
    if ending.result == "draw":
        return f"A draw: both sides {_BOTH_SIDES[ending.how]} {when}."
    did = _ONE_SIDES_ARCHERS if battle.kind == Engagement.Kind.ARCHERY else _ONE_SIDE
    return (
        f"{names[ending.result]} wins: {names[enemy_of(ending.result)]} {did[ending.how]} {when}."
    )


def commander_ids(battle: Engagement) -> dict[str, int]:
    """By the names that the tallies froze."""
    return {
        commander.name: pk
        for sheet in battle.phases_fought
        for side in SIDES
        for commander, pk in zip(
            sheet.tally.host(side).commanders, sheet.roster.sides[side].commander_ids, strict=True
        )
    }
