"""The rules of a joust, a duel, a melee and an archery contest."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import count, islice
from typing import Final, Literal

from battles.dice.source import Dice, roll_several
from battles.rules.bouts.records import MAX_ROUNDS, Bout, Fate, Harm, Kind, Record, Round, Throw
from warroom.core.contest_rulings import ContestRulings
from warroom.core.errors import Refusal

RULES_VERSION: Final = 1
DAMAGE, INJURY = "damage", "injury"


def fight(bout: Bout, rulings: ContestRulings, dice: Dice) -> Record:
    """Each round names who is out in it, and the bout ends when one is left."""
    rounds = tuple(islice(_ROUNDS_OF[bout.kind](_Lists(bout, rulings, dice)), MAX_ROUNDS))
    left = set(range(len(bout.entrants))).difference(*(it.out for it in rounds))
    if len(left) > 1:
        raise Refusal("past_limit", f"The dice decide nothing in {MAX_ROUNDS:,} rounds.")
    last = rounds[-1]
    runners_up = last.out
    if bout.kind == "archery_contest":
        second = max(it.score for it in last.throws if it.who in last.out)
        runners_up = tuple(it.who for it in last.throws if it.score == second)
    return Record(rounds=rounds, winner=left.pop(), runners_up=runners_up)


def blow_for(lead: int, rulings: ContestRulings) -> Literal["hit", "lance", "unhorsed"] | None:
    if lead >= rulings.unhorse_lead:
        return "unhorsed"
    if lead >= rulings.lance_lead:
        return "lance"
    return "hit" if lead >= rulings.hit_lead else None


def points_for(lead: int, rulings: ContestRulings) -> int:
    points = {"hit": rulings.hit_points, "lance": rulings.lance_points}
    return points.get(blow_for(lead, rulings) or "", 0)


def harm_for(die: int, rulings: ContestRulings) -> Harm:
    if die <= rulings.dead_up_to:
        return "dead"
    if die <= rulings.maimed_up_to:
        return "maimed"
    return "wounded" if die <= rulings.wounded_up_to else "unhurt"


@dataclass(frozen=True)
class _Lists:
    bout: Bout
    rulings: ContestRulings
    dice: Dice

    @property
    def everyone(self) -> list[int]:
        return list(range(len(self.bout.entrants)))

    def roll(self, number: int, purpose: str, who: int, dice: int, faces: int) -> tuple[int, ...]:
        name = self.bout.name_of(who)
        return roll_several(self.dice, dice, faces, turn=number, purpose=purpose, subject=name)

    def throws(
        self, number: int, those: Iterable[int], dice: int, faces: int, skill_times: int = 1
    ) -> tuple[Throw, ...]:
        def throw(who: int) -> Throw:
            shown = self.roll(number, self.bout.kind, who, dice, faces)
            skill = skill_times * self.bout.entrants[who].skill
            return Throw(who=who, dice=shown, score=sum(shown) + skill)

        return tuple(map(throw, those))

    def fates(self, number: int, those: Iterable[int]) -> tuple[Fate, ...]:
        def fate(who: int) -> Fate:
            if self.bout.stakes in ("blunted", "to_the_death"):
                return Fate(who=who, harm="unhurt" if self.bout.stakes == "blunted" else "dead")
            (die,) = self.roll(number, INJURY, who, 1, self.rulings.injury_faces)
            return Fate(who=who, harm=harm_for(die, self.rulings), die=die)

        return tuple(map(fate, those))


def _joust(lists: _Lists) -> Iterator[Round]:
    rulings, points = lists.rulings, [0, 0]
    for number in count(1):
        throws = lists.throws(number, lists.everyone, rulings.joust_dice, rulings.joust_faces)
        lead = throws[0].score - throws[1].score
        leader, blow = int(lead < 0), blow_for(abs(lead), rulings)
        points[leader] += points_for(abs(lead), rulings)
        fallen = (1 - leader,) * (blow == "unhorsed")
        is_decided = number >= rulings.tilts and points[0] != points[1]
        out = fallen or (points.index(min(points)),) * is_decided
        fates = lists.fates(number, fallen)
        yield Round(throws=throws, standing=tuple(points), blow=blow, out=out, fates=fates)
        if out:
            return


def _duel(lists: _Lists) -> Iterator[Round]:
    rulings = lists.rulings
    stamina = [rulings.stamina] * 2
    for number in count(1):
        throws = lists.throws(number, lists.everyone, 1, rulings.duel_faces)
        damage: tuple[int, ...] = ()
        if lead := throws[0].score - throws[1].score:
            leader = int(lead < 0)
            damage = lists.roll(number, DAMAGE, leader, rulings.damage_dice, rulings.damage_faces)
            stamina[1 - leader] = max(stamina[1 - leader] - sum(damage), 0)
        out = tuple(who for who in lists.everyone if not stamina[who])
        fates = lists.fates(number, out)
        yield Round(throws=throws, standing=tuple(stamina), damage=damage, out=out, fates=fates)
        if out:
            return


def _melee(lists: _Lists) -> Iterator[Round]:
    left, number = lists.everyone, 0
    while len(left) > 1:
        throws = lists.throws(number := number + 1, left, 1, lists.rulings.melee_faces)
        lowest = min(it.score for it in throws)
        out = tuple(it.who for it in throws if it.score == lowest)
        out = out if len(out) < len(left) else ()
        yield Round(throws=throws, out=out, fates=lists.fates(number, out))
        left = [who for who in left if who not in out]


def _archery(lists: _Lists) -> Iterator[Round]:
    """The first round is all the arrows, and each later one a single arrow of the shoot-off."""
    left, number, arrows = lists.everyone, 0, lists.rulings.arrows
    while len(left) > 1:
        throws = lists.throws(number := number + 1, left, arrows, lists.rulings.arrow_faces, arrows)
        best = max(it.score for it in throws)
        yield Round(throws=throws, out=tuple(it.who for it in throws if it.score < best))
        left, arrows = [it.who for it in throws if it.score == best], 1


_ROUNDS_OF: dict[Kind, Callable[[_Lists], Iterator[Round]]] = {
    "joust": _joust,
    "duel": _duel,
    "melee": _melee,
    "archery_contest": _archery,
}
