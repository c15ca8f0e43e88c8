"""The end of a battle: the God's Coin, and posting the losses to the ledgers exactly once."""

from collections.abc import Mapping, Sequence

from django.utils import timezone

from battles.dice.source import Dice
from battles.dice.typed import TypedDice
from battles.models import Engagement
from battles.rules.coin import flip_gods_coin, who_flips
from battles.rules.dragons import flying
from battles.rules.shares import share_proportionally
from battles.rules.sides import SIDES, Ending, Side
from battles.services.aftermath import LOT_OF_THE_BEATEN, close_topic, describe_ending
from battles.services.chronicle import log_staff, touch
from ledgers.models import Cause, Character, Dragon, Force, Resource
from ledgers.services.characters import kill
from ledgers.services.journal import Journal
from warroom.accounts.models import Member
from warroom.accounts.viewer import require_staff
from warroom.errors import Refusal
from warroom.notices.services import notify_staff
from warroom.world.lock import reread, write_lock


def end_battle(battle: Engagement, ending: Ending, actor: Member | None) -> None:
    """With typed-in dice, the settlement waits for the flips of the coin."""
    battle.state_data = battle.state.model_copy(update={"ending": ending}).model_dump(mode="json")
    if battle.typed_dice and facing_the_coin(battle):
        battle.stage = Engagement.Stage.COINS
        battle.save()
        touch(battle.topic)
    else:
        _settle(battle, battle.dice, actor)


@write_lock()
def type_coins(*, actor: Member, battle: Engagement, flips: Mapping[str, Sequence[int]]) -> None:
    require_staff(actor)
    reread(battle)
    if battle.stage != Engagement.Stage.COINS:
        raise Refusal.stale("This battle is not waiting for the God's Coin.")
    log_staff(battle.topic, actor, "Typed in the flips of the God's Coin")
    typed = TypedDice(flips)
    _settle(battle, typed, actor)
    typed.refuse_spares()


def facing_the_coin(battle: Engagement) -> list[tuple[Side, str]]:
    state = battle.state
    if not state.ending or not state.turns_played:
        return []
    return who_flips(battle.sheet.tally, state.ending.result)


def open_settlement(engagement: Engagement, actor: Member | None, outcome: str) -> Journal:
    """The journal refuses a second posting from the same source, whatever else goes wrong."""
    source = f"engagement:{engagement.pk}"
    journal = Journal(Cause.BATTLE, actor=actor, about=engagement, reason=outcome, source=source)
    engagement.stage, engagement.settled_at = Engagement.Stage.SETTLED, timezone.now()
    engagement.outcome = outcome
    engagement.save()
    engagement.postings.add(journal.posting)
    return journal


def _settle(battle: Engagement, dice: Dice, actor: Member | None) -> None:
    ending = battle.state.ending
    assert ending is not None
    fates = flip_gods_coin(facing_the_coin(battle), battle.rulings, dice)
    battle.fates_data = [fate.model_dump(mode="json") for fate in fates]
    outcome = describe_ending(battle.topic, ending, battle.state.turns_played)
    journal = open_settlement(battle, actor, outcome)
    for side in SIDES:
        _post_losses(journal, battle, side)
        _post_downed_dragons(journal, battle, side)
        _post_dead_commanders(journal, battle, side)
    close_topic(battle.topic, journal, ending, LOT_OF_THE_BEATEN[ending.how], outcome)


def _post_losses(journal: Journal, battle: Engagement, side: Side) -> None:
    """A House with several forces shares its losses among them proportionally."""
    sheet, left = battle.sheet, battle.state.hosts[side]
    lines = sheet.roster.sides[side].forces
    forces = Force.objects.in_bulk([line.force_id for line in lines])
    for contingent in sheet.tally.host(side).forces:
        men = {line.force_id: line.men for line in lines if line.house == contingent.house}
        dead = share_proportionally(contingent.men - left.men[contingent.house], men)
        for force_id, count in dead.items():
            journal.change(forces[force_id], Resource.MEN, -count, detail="fell in battle")


def _post_downed_dragons(journal: Journal, battle: Engagement, side: Side) -> None:
    sheet = battle.sheet
    still_flying = flying(sheet.tally, battle.state, side)
    for position, dragon_id in enumerate(sheet.roster.sides[side].dragon_ids):
        if position in still_flying:
            continue
        dragon = Dragon.objects.get(pk=dragon_id)
        dragon.state, dragon.awaits_fate = Dragon.State.WOUNDED, True
        dragon.save()
        journal.note(dragon.house, f"{dragon} is shot down", Resource.DRAGONS, dragon.force)
        notify_staff(f"{dragon} is shot down. Is it wounded or dead?", battle.get_absolute_url())


def _post_dead_commanders(journal: Journal, battle: Engagement, side: Side) -> None:
    sheet = battle.sheet
    dead = {fate.name for fate in battle.fates if fate.dies}
    commanders = sheet.tally.host(side).commanders
    for commander, pk in zip(commanders, sheet.roster.sides[side].commander_ids, strict=True):
        if commander.name in dead:
            kill(journal, Character.objects.get(pk=pk), "dies by the God's Coin")
