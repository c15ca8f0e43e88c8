"""What a siege makes of its castle's days."""

from datetime import datetime

from battles.access import holders_on
from battles.models import Engagement, Topic
from battles.reports.feed import announce_quiet_day
from battles.rules.roster import losses_by_force
from battles.rules.sides import Ending
from battles.selectors.waiting import open_battle
from battles.services.chronicle import chronicle, touch
from battles.services.closing import close_topic, take_owed_dead
from battles.services.settlement import end_battle
from ledgers.models import Blockade, Castle, Cause
from ledgers.services.journal import Journal
from warroom.core.words import counted
from warroom.notices.services import notify


def on_day_ended(blockade: Blockade, dead: int, at: datetime) -> None:
    castle = blockade.castle
    topic = Topic.objects.exclude(state__in=Topic.OVER).get(castle=castle)
    Topic.objects.filter(pk=topic.pk).update(days=blockade.days)
    touch(topic)
    if dead:
        toll = counted(dead, "man", "men")
        owed = ", to be taken when the fight ends" if blockade.garrison_is_fighting else ""
        news = f"Day {blockade.days}: hunger kills {toll} of the garrison{owed}"
        chronicle(topic, None, news, at=at)
        if _is_first_hungry_day(blockade):
            defenders = [*holders_on(topic, "defender"), topic.party("defender").captain]
            news = f"{topic}: the food is gone, and hunger has begun to kill. It took {toll} today."
            notify(defenders, news, topic.get_absolute_url(), key=f"hunger:{topic.pk}")
    else:
        announce_quiet_day(topic, blockade.days)
    if battle := open_battle(topic):
        end_if_starved(battle)
    elif blockade.owed_dead >= Castle.objects.get(pk=castle.pk).garrison.men:
        journal = Journal(Cause.SIEGE, actor=None, about=topic, at=at)
        take_owed_dead(castle, journal)
        outcome = f"The garrison is starved out on day {blockade.days}."
        close_topic(topic, journal, Ending(result="attacker", how="hunger"), "destroyed", outcome)


def _is_first_hungry_day(blockade: Blockade) -> bool:
    """Of a run of them. A castle that went short before the siege lost nobody by it."""
    yesterday = blockade.castle.days.order_by("-day")[1:2]
    return blockade.days == 1 or not any(day.is_hungry for day in yesterday)


def end_if_starved(battle: Engagement) -> None:
    """Between turns, the castle falls once hunger is owed all of its men who still stand.

    That ends a relief army's battle too: it has come too late.
    """
    blockade = battle.topic.own_blockade.first()
    if blockade is None or not blockade.cuts_supply or battle.state.ending:
        return
    garrison, drawn = blockade.castle.garrison, battle.tally_version
    fallen = losses_by_force(drawn.tally, drawn.roster, battle.state, "defender").men.get(
        garrison.pk, 0
    )
    is_starved = blockade.owed_dead if blockade.garrison_is_fighting else not garrison.men
    if is_starved and blockade.owed_dead >= garrison.men - fallen:
        battle.opening_roll_data = None  # or a captain could hold out by never rolling
        end_battle(battle, Ending(result="attacker", how="hunger"), None)
