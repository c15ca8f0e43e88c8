"""The end of an engagement: the God's Coin, and then the settlement, exactly once."""

from collections.abc import Mapping, Sequence

from battles.dice.source import Dice
from battles.dice.typed import TypedDice
from battles.models import Engagement
from battles.rules.sides import Ending, Side
from battles.services.chronicle import log_staff, touch
from battles.services.losses import open_settlement, post_losses, publish_proof
from ledgers.services.journal import Journal
from warroom.accounts.models import Member
from warroom.accounts.viewer import require_staff
from warroom.core.errors import Refusal
from warroom.world.lock import reread, write_lock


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
    tallies = [drawn.tally for drawn in battle.phases_fought]
    return battle.rules.who_flips(tallies, state.ending.result) if state.ending else []


def settle(battle: Engagement, dice: Dice, actor: Member | None) -> None:
    """An engagement of any kind: its last dice, its losses, its proof, and all that follows."""
    journal = open_settlement(battle, actor, battle.nature.play(battle, dice))
    post_losses(journal, battle)
    publish_proof(battle)
    carry_out(journal, battle)


def carry_out(journal: Journal, battle: Engagement) -> None:
    battle.nature.carry_out(journal, battle)
