"""Carrying an outcome's effect to the ledgers. These are steps of services that hold the lock.

Until the reveal each reads as a staff adjustment, in the journal and in the staff log, with only
the reason that staff chose.
"""

from collections.abc import Callable

from django.db import transaction

from battles.plots.models import StepRoll
from battles.rules.plots import Effect, Known, Step
from ledgers.models import Cause, Character, Force, House
from ledgers.services.captives import capture_character
from ledgers.services.deliveries import Purse
from ledgers.services.injuries import harm
from ledgers.services.journal import Journal, require_clock_not_held
from ledgers.services.records import record_edit
from ledgers.services.tidying import disband_the_empty
from warroom.accounts.models import Member
from warroom.core.errors import Refusal
from warroom.world.models import World

_FATES = {"wound": "wounded", "maim": "maimed", "kill": "dead"}
_PAYMENT_COVER = "Goods received"  # not the loss's words, which would tie the two together


def require_within_reach(step: Step) -> None:
    """Asks of every outcome before the die, so that a refusal tells nothing of which would fall."""
    effects = [it.effect for it in step.outcomes if it.effect]
    if any(it.kind in ("capture", "goods") for it in effects):
        require_clock_not_held()
    removed = [it.character.id for it in effects if it.character and it.kind in ("kill", "capture")]
    if busy := Character.objects.filter(pk__in=removed).exclude(claim=None).first():
        message = (
            f"This step could kill or capture {busy}, who commands in {busy.claim}. "
            "It waits until that is over, or they no longer command."
        )
        raise Refusal("claimed", message, status=409)


def carry_out(actor: Member, roll: StepRoll, effect: Effect) -> None:
    """It never refuses, since the die is cast. What cannot be done comes to nothing."""
    act = _take_goods if effect.kind == "goods" else _strike
    roll.took_effect, roll.result = _tried(lambda: act(actor, roll, effect), "It came to nothing:")
    roll.save()
    if not effect.waits_for_reveal:
        pay(actor, roll, effect)


def pay(actor: Member, roll: StepRoll, effect: Effect) -> None:
    """A posting of its own, so that neither House's entries lead to the other's."""
    if not (roll.taken and effect.to_house):
        return

    def deliver() -> str:
        purse = Purse.of(_living_house(effect.to_house))
        journal = _adjustment(actor, _PAYMENT_COVER, roll.payment_source)
        _adjust(actor, journal, purse.safest_of(purse.forces), effect.good, roll.taken)
        return f"{purse.house} was paid."

    roll.is_paid, news = _tried(deliver, "The goods were lost:")
    roll.result += f" {news}"
    roll.save()


def _tried(act: Callable[[], str], otherwise: str) -> tuple[bool, str]:
    try:
        with transaction.atomic():
            return True, act()
    except Refusal as refusal:
        return False, f"{otherwise} {refusal.message}"


def _strike(actor: Member, roll: StepRoll, effect: Effect) -> str:
    assert effect.character is not None
    character = Character.objects.get(pk=effect.character.id)
    if not character.is_living:
        raise Refusal("not_living", f"{character} was already dead.")
    journal = _adjustment(actor, effect.cover, roll.source)
    if effect.kind == "capture":
        _capture(journal, character, _living_house(effect.to_house))
    else:
        harm(journal, character, _FATES[effect.kind], World.load().contest_rulings)
    summary = f"Character {character}: {_FATES.get(effect.kind, 'captive')}"
    if effect.kind == "kill":
        summary = f"Recorded the death of {character}"
    record_edit(actor, summary, character, effect.cover)
    return f"{effect}."


def _capture(journal: Journal, character: Character, house: House) -> None:
    if character.is_captive:
        raise Refusal("captive", f"{character} was already a captive.")
    if character.house == house:
        raise Refusal("same_house", f"{character} had joined {house}.")
    left, purse = character.force_id, Purse.of(house)
    capture_character(journal, character, purse.safest_of(purse.forces))
    disband_the_empty([left or 0])


def _take_goods(actor: Member, roll: StepRoll, effect: Effect) -> str:
    purse = Purse.of(_living_house(effect.from_house))
    amount = min(effect.amount, sum(it.amounts.get(effect.good, 0) for it in purse.forces))
    if not amount:
        message = f"{purse.house} had no {effect.good_name.lower()} outside a siege or a battle."
        raise Refusal("not_held", message)
    journal = _adjustment(actor, effect.cover, roll.source)
    shares = purse.goods_to_pay(effect.good, amount)
    for force, share in shares:
        _adjust(actor, journal, force, effect.good, -share)
    disband_the_empty([force.pk for force, _ in shares])
    roll.taken = amount
    short = ", all that it had within reach" * (amount < effect.amount)
    return f"{purse.house} lost {effect.goods(amount)}{short}."


def _living_house(known: Known | None) -> House:
    assert known is not None
    if (house := House.objects.get(pk=known.id)).is_extinct:
        raise Refusal("extinct", f"{house} was extinct.")
    return house


def _adjust(actor: Member, journal: Journal, force: Force, good: str, change: int) -> None:
    journal.change(force, good, change)
    record_edit(actor, f"Adjusted {force}: {change:+,} {good}", force, journal.posting.reason)


def _adjustment(actor: Member, reason: str, source: str) -> Journal:
    return Journal(Cause.ADJUSTMENT, actor=actor, reason=reason, source=source)
