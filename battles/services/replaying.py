"""Playing a corrected battle again, phase by phase, as far as it had got. No ledger changes."""

from collections import Counter
from dataclasses import dataclass

from battles.dice.replayed import NotYetShownError
from battles.dice.source import CLASH, Dice
from battles.models import Engagement, TallyVersion
from battles.rules.baggage import Goods, goods_lost, with_baggage, with_more
from battles.rules.corrections import Correction, carried_on, mend_tally
from battles.rules.records import Roll
from battles.rules.roster import Roster, survivors_by_force
from battles.rules.sides import SIDES, Ending
from battles.rules.state import State
from battles.rules.tally import Tally
from battles.services.losses import close_phase, mark_settled
from battles.services.settlement import await_coins
from battles.services.tallies import add_version, name_parties, review
from battles.services.turns import record_turn
from warroom.accounts.models import Member
from warroom.core.errors import Refusal

_ENDED_BY_DICE = ("destroyed", "rout", "standing_order")


@dataclass(frozen=True)
class AsPlayed:
    """How the battle stood before the correction."""

    tally_versions: list[TallyVersion]  # one for each phase that is replayed
    next_turn: int
    opening_roll: Roll | None
    ending: Ending | None

    @classmethod
    def of(cls, battle: Engagement, from_turn: int) -> "AsPlayed":
        phases = {drawn.first_turn: drawn for drawn in battle.tallies.all()}
        first = max(turn for turn in phases if turn <= from_turn)
        tally_versions = [drawn for turn, drawn in sorted(phases.items()) if turn >= first]
        return cls(tally_versions, battle.next_turn, battle.opening_roll, battle.state.ending)


def replay(
    battle: Engagement, played: AsPlayed, mending: Correction, dice: Dice, actor: Member
) -> str:
    """Returns where it stopped for want of a die, if it did."""
    more: dict[int, tuple[int, int]] = {}  # men and ships that a force now has over what it had
    spared: Goods = Counter()  # likewise, of goods that share losses
    try:
        for old, following in zip(
            played.tally_versions, (*played.tally_versions[1:], None), strict=True
        ):
            tally, roster, _ = mend_tally(old.tally, old.roster, mending, more)
            tally, roster = with_baggage(tally, roster, with_more(old.roster.baggage, spared))
            _begin_phase(battle, old.first_turn, tally, roster, actor)
            until = following.first_turn if following else played.next_turn
            while battle.next_turn < until and not battle.state.ending:
                record_turn(battle, actor, dice)
            if following:
                more = _end_phase(battle, old)
                was = State.model_validate(old.end_state_data)
                spared.update(goods_lost(old.tally, old.roster, was))
                spared.subtract(goods_lost(tally, roster, battle.state))
                mending = carried_on(mending, old.tally, old.roster, following.tally)
        _finish(battle, played, dice, actor)
    except NotYetShownError as stop:
        turn, purpose, subject, attempt = stop.address[:4]
        if purpose == CLASH and attempt:
            return f"the dice that break a tie in turn {turn}"
        return f"the {subject}'s {purpose} dice in turn {turn}" if turn else f"{subject}'s coin"
    return ""


def _begin_phase(
    battle: Engagement, turn: int, tally: Tally, roster: Roster, actor: Member
) -> None:
    battle.state_data = battle.opening(tally, turn).model_dump(mode="json")
    battle.save()
    name_parties(battle.topic, add_version(battle, tally, roster, actor))


def _end_phase(battle: Engagement, old: TallyVersion) -> dict[int, tuple[int, int]]:
    """The story that changed the battle's shape must still be possible."""
    before, after, drawn = (
        State.model_validate(old.end_state_data),
        battle.state,
        battle.tally_version,
    )
    if after.ending:
        raise _cannot(f"It would be over after turn {after.turns_played}, before it changed shape.")
    if any(before.hosts[side].hits != after.hosts[side].hits for side in SIDES):
        raise _cannot("Other dragons would be flying when it changed shape.")
    close_phase(battle)
    had = survivors_by_force(old.tally, old.roster, before)
    has = survivors_by_force(drawn.tally, drawn.roster, after)
    if any(bool(ships) != bool(had[pk][1]) for pk, (_, ships) in has.items()):
        raise _cannot("Other fleets would be afloat when it changed shape.")
    return {pk: (men - had[pk][0], ships - had[pk][1]) for pk, (men, ships) in has.items()}


def _finish(battle: Engagement, played: AsPlayed, dice: Dice, actor: Member) -> None:
    chosen = played.ending if played.ending and played.ending.how not in _ENDED_BY_DICE else None
    if battle.state.ending and chosen and chosen.how == "deserted":
        raise _cannot(
            f"It would be over after turn {battle.next_turn - 1}, before a side deserted."
        )
    if ending := battle.state.ending or chosen:
        if ending.how == "deserted" and played.tally_versions[-1].end_state_data:
            _end_phase(battle, played.tally_versions[-1])
        await_coins(battle, ending)
        mark_settled(battle, battle.nature.play(battle, dice))
    elif played.opening_roll:
        roll = battle.rules.roll(battle.tally, battle.state, dice, played.opening_roll.side)
        battle.opening_roll_data = roll.model_dump(mode="json")
        battle.save()
    elif not battle.tally_is_fixed:
        review(battle, actor)


def _cannot(why: str) -> Refusal:
    return Refusal("story_broken", f"{why} Void the topic instead.")
