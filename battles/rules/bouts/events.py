"""One event of a tourney: who meets whom, stage by stage, and who wins what.

Entrants go by their lots. A melee or an archery contest is one stage of one match.
"""

from collections.abc import Mapping, Sequence

from pydantic import Field

from battles.dice.derived import DerivedDice
from battles.rules import brackets
from battles.rules.bouts.fighting import fight
from battles.rules.bouts.records import IN_PAIRS, MAX_ENTRANTS, Bout, Entrant, Kind, Record, Stakes
from warroom.core.contest_rulings import ContestRulings
from warroom.core.values import Value

Lots = tuple[int, ...]


class Match(Value):
    """With fewer than two who came, it is a bye or a walkover, and has no bout."""

    lots: Lots = Field(max_length=MAX_ENTRANTS)
    came: Lots = Field(max_length=MAX_ENTRANTS)
    bout: Bout | None = None
    record: Record | None = None

    @property
    def winner(self) -> int | None:
        return self.came[self.record.winner if self.record else 0] if self.came else None

    @property
    def runners_up(self) -> list[int]:
        return [self.came[it] for it in self.record.runners_up] if self.record else []


def stages_in(kind: Kind, drawn: int) -> int:
    if drawn < 2:
        return 0
    return len(brackets.knock_out(drawn)) if kind in IN_PAIRS else 1


def meetings(kind: Kind, drawn: int, last_winners: Sequence[int | None]) -> list[Lots]:
    """Who is due in each match of the next stage. There are no winners before the first."""
    if kind not in IN_PAIRS:
        return [tuple(range(drawn))]
    slots = map(brackets.feeders, range(len(last_winners) // 2))
    pairs = [(last_winners[first], last_winners[second]) for first, second in slots]
    return [
        tuple(lot for lot in pair if lot is not None)
        for pair in pairs or brackets.knock_out(drawn)[0]
    ]


def dice_for(
    secret: str,
    phrase: str,
    kind: Kind,
    stage: int = 0,
    slot: int = 0,
    *,
    signature: str | None = "",
) -> DerivedDice:
    """Stage 0 is the draw."""
    return DerivedDice(secret, (phrase, f"{kind} {stage} {slot}"), signature)


def play_match(
    kind: Kind,
    stakes: Stakes | None,
    lots: Lots,
    fit: Mapping[int, Entrant],
    rulings: ContestRulings,
    dice: DerivedDice,
) -> Match:
    came = tuple(lot for lot in lots if lot in fit)
    if len(came) < 2:
        return Match(lots=lots, came=came)
    bout = Bout(kind=kind, entrants=tuple(fit[lot] for lot in came), stakes=stakes)
    return Match(lots=lots, came=came, bout=bout, record=fight(bout, rulings, dice))


def winnings(final: Match, prize: int, second_prize: int) -> dict[int, int]:
    """By lot, for the champion and the runners-up. Those share equally, in whole numbers."""
    champion = {} if final.winner is None else {final.winner: prize}
    return champion | {lot: second_prize // len(final.runners_up) for lot in final.runners_up}
