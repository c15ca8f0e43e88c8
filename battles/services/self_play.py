"""“Roll for me”: a captain leaves the dice to the site, and the clock plays the turns."""

import logging
from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from battles.access import require_captain
from battles.models import Engagement
from battles.rules.sides import Side
from battles.selectors.pace import Pace
from battles.services.chronicle import chronicle, record_for_side, touch
from battles.services.engagements import require_open_battle, require_turn
from battles.services.limits import require_room_for_turn
from battles.services.turns import play_turn, require_dice_may_roll
from battles.services.waits import tell_what_waits
from warroom.accounts.models import Member
from warroom.core.errors import Refusal
from warroom.core.options import why_not
from warroom.core.words import duration
from warroom.world.lock import reread, write_lock
from warroom.world.models import World

LONGEST_PAUSE = timedelta(days=1)
_TURNS_A_SWEEP = 100  # for each battle, so that a very long one cannot keep the worker for itself

logger = logging.getLogger(__name__)


@write_lock()
def choose_who_rolls(
    *, actor: Member, battle: Engagement, side: Side, pause: timedelta | None
) -> None:
    """With a pause, the site rolls for the side. With none, its captain takes the dice back."""
    require_captain(actor, battle.topic, side)
    require_open_battle(battle)
    if pause is not None and battle.typed_dice:
        message = "This battle's dice are rolled on the forum and typed in."
        raise Refusal("wrong_dice", message, field="rolls_for_me")
    if pause is not None and not timedelta() <= pause <= LONGEST_PAUSE:
        raise Refusal("bad_pause", "A pause lasts from none to a day.", field="pause_seconds")
    given = Pace(battle).of[side]
    if given.pause != pause:
        waits = f", {duration(pause)} apart" if pause else ""
        did = "took the dice back" if pause is None else f"left its rolls to the site{waits}"
        record_for_side(battle.topic, actor, side, did)
    given.pause, given.ready_for_turn, given.asked_because = pause, None, ""
    given.save()
    touch(battle.topic)
    tell_what_waits(battle.topic, actor)


@write_lock()
def fight_on(*, actor: Member, battle: Engagement, side: Side, turn: int) -> None:
    """The answer of a captain whom the battle stopped to ask."""
    require_captain(actor, battle.topic, side)
    require_turn(battle, turn)
    if side not in Pace(battle).asked:
        raise Refusal.stale("The battle is not waiting for that side's word.")
    battle.instructions.filter(side=side).update(asked_because="")
    record_for_side(battle.topic, actor, side, f"chose to fight on in turn {turn}")
    tell_what_waits(battle.topic, actor)


def play_due_turns() -> None:
    """Commits one turn at a time. A battle that fails stops no other, and is tried again later."""
    for battle in _left_to_the_site():
        try:
            for _ in range(_TURNS_A_SWEEP):
                if not _is_due(battle):
                    break
                _play_if_still_due(battle)
        except Exception:
            logger.exception("Engagement %s could not play itself", battle.pk)


def _left_to_the_site() -> QuerySet[Engagement]:
    fighting = Engagement.objects.filter(stage=Engagement.Stage.FIGHTING)
    return fighting.filter(instructions__isnull=False).distinct().order_by("pk")


def _is_due(battle: Engagement) -> bool:
    reread(battle)
    return (
        Pace(battle).is_due(timezone.now())
        and not World.load().stopped_at
        and not why_not(require_dice_may_roll, battle, battle.next_turn, typed=False)
    )


@write_lock()
def _play_if_still_due(battle: Engagement) -> None:
    if not _is_due(battle):
        return
    news = why_not(require_room_for_turn, battle)
    if news:
        battle.instructions.update(pause=None, ready_for_turn=None)
        chronicle(battle.topic, None, f"The site gave the dice back. {news}")
    else:
        play_turn(battle, None, battle.dice)
    tell_what_waits(battle.topic, None, news)
