"""A topic's card: the two sides, and what has come of it or who must act."""

from dataclasses import dataclass, replace

from django.shortcuts import get_object_or_404
from django.template.loader import render_to_string

from battles.models import Engagement, Topic
from battles.rules.records import Roll
from battles.rules.sides import SIDES, Side
from battles.selectors.boards import Board, SideBoard
from battles.selectors.sieges import Siege
from battles.selectors.topics import listed_topics
from battles.selectors.waiting import next_steps
from ledgers.models import House
from warroom.accounts.viewer import Viewer
from warroom.core.words import counted, mid_sentence, noun_for
from warroom.world.models import World

MOST_DICE = 3  # of more, only the score is shown


@dataclass(frozen=True)
class Camp:
    side: Side
    name: str
    house: House | None
    standing: int | None = None
    at_start: int = 0
    caption: str = ""
    morale: str = ""
    dice: tuple[int, ...] = ()
    remark: str = ""
    is_ahead: bool = False  # it has confirmed, or won the last turn or the whole


def topic_card(pk: int) -> str:
    topic = get_object_or_404(listed_topics(Viewer()), pk=pk)
    fights = list(topic.engagements.defer("proof_data", "shown_dice"))
    battle = _battle_shown(topic, fights)
    is_corrected = topic.state != Topic.State.VOID and any(it.revision > 1 for it in fights)
    context = {
        "title": topic.title,
        "about": _about(topic, battle),
        "state": _state(topic, battle) + " · corrected" * is_corrected,
        "camps": _armies(Board(battle, Viewer())) if battle else _parties(topic),
        "news": _news(topic, battle),
    }
    return render_to_string("cards/topic.svg", context)


def _battle_shown(topic: Topic, fights: list[Engagement]) -> Engagement | None:
    battles = [it for it in fights if it.nature.has_turns and it.state_data]
    if topic.nature.outlasts_its_fights:
        battles = [it for it in battles if it.is_open]
    return battles[0] if battles and topic.state != Topic.State.VOID else None


def _about(topic: Topic, battle: Engagement | None) -> str:
    if topic.is_siege and battle:
        return f"Day {topic.days + 1:,}: {battle.name.lower()}"
    return f"{topic.nature.label} at {mid_sentence(topic.place.name)}"


def _state(topic: Topic, battle: Engagement | None) -> str:
    if battle and battle.stage == Engagement.Stage.FIGHTING:
        return f"Turn {battle.next_turn:,}"
    if battle and battle.is_open:
        return battle.get_stage_display()
    if topic.is_siege and topic.state == Topic.State.FINISHED:
        return f"Ended after {counted(topic.days, 'day')}"
    if topic.is_siege and not topic.is_over:
        return f"Day {topic.days + 1:,}"
    return topic.get_state_display()


def _parties(topic: Topic) -> list[Camp]:
    """With no battle to show: a siege between its fights, or a topic that is void."""
    is_decided = topic.state == Topic.State.FINISHED
    men = [it for _, _, it in Siege(topic).camps()] if topic.is_siege and not topic.is_over else []
    camps = []
    for at, side in enumerate(SIDES):
        party, has_won = topic.party(side), is_decided and topic.result == side
        camp = Camp(side, party.name, party.house, caption=side.title())
        if men:
            where = "at the gates" if side == "attacker" else "inside the walls"
            camp = replace(camp, standing=men[at], caption=f"{noun_for('men', men[at])} {where}")
        camps.append(replace(camp, remark="Victor" * has_won, is_ahead=has_won))
    return camps


def _armies(board: Board) -> list[Camp]:
    turn = board.battle.turns.last() if board.battle.is_open else None
    morale, camps = board.state.morale, []
    for it in board.sides:
        allies = " & allies" * (len(it.houses) > 1)
        camp = Camp(
            it.side,
            board.names[it.side] + allies,
            it.leader,
            it.standing,
            it.at_start,
            f"of {it.at_start:,} {noun_for(board.variant.troops, it.at_start)}",
            f"morale {morale[it.side]:,}" if morale else "",
        )
        if board.battle.stage == Engagement.Stage.TALLY:
            camp = _confirming(camp, it)
        elif turn:
            contest = turn.record.contest
            roll = next(roll for roll in contest.attempts[-1] if roll.side == it.side)
            camp = _having_rolled(camp, roll, turn.number, has_won=contest.winner == it.side)
        elif board.victor == it.side:
            camp = replace(camp, remark="Victor", is_ahead=True)
        camps.append(camp)
    return camps


def _confirming(camp: Camp, side: SideBoard) -> Camp:
    if side.confirmation:
        return replace(camp, remark="✓ Confirmed", is_ahead=True)
    return replace(camp, remark="Not yet confirmed")


def _having_rolled(camp: Camp, roll: Roll, turn: int, *, has_won: bool) -> Camp:
    dice = roll.dice if len(roll.dice) <= MOST_DICE else ()
    remark = f"{roll.score} · won turn {turn}" if has_won else f"scored {roll.score}"
    return replace(camp, dice=dice, remark=remark, is_ahead=has_won)


def _news(topic: Topic, battle: Engagement | None) -> list[str]:
    """One sentence, which may take two lines, or two that take one each."""
    if topic.state == Topic.State.VOID:
        return ["This topic is void. Its losses were given back."]
    if topic.is_over:
        return [topic.outcome]
    if steps := [f"{it.who or 'Staff'} must {it.what}." for it in next_steps(topic)]:
        return steps if len(steps) <= 2 else [steps[0], f"{len(steps) - 1} more answers are due."]
    if topic.is_paused:
        return ["Staff have paused the siege."]
    if World.objects.filter(paused_at__isnull=False).exists():
        return ["The world is paused."]
    if battle:
        return ["The site rolls the next turn for both sides."]
    return ["Either captain may move. If neither does, the days go by."]
