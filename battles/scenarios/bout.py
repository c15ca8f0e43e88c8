"""Scenario files for a joust, a duel, a melee and an archery contest."""

from time import perf_counter
from typing import Literal

from battles.posts.bouts import bout_blocks
from battles.posts.styles import PLAIN, Style
from battles.rules.bouts.fighting import fight
from battles.rules.bouts.odds import wins
from battles.rules.bouts.records import Bout, Record
from battles.scenarios.base import Played, Scenario
from warroom.core.house_rules import HouseRules


class BoutScenario(Scenario, Bout):
    rulings: HouseRules = HouseRules()
    rules_version: Literal[1] = 1

    def play(self, secret: str, style: Style = PLAIN) -> Played:
        record = fight(self, self.rulings, self.dice_source(secret))
        summary = {"kind": self.kind, **summary_of(self, record)}
        return Played.posted(summary, [bout_blocks(self, record)], style)

    def foretell(self) -> Played:
        began, chances = perf_counter(), wins(self, self.rulings)
        how = {"method": "exact", "seconds": perf_counter() - began}
        lines = [
            f"{PLAIN.escape(entrant.name)} wins: {chance:.2%}"
            for entrant, chance in zip(self.entrants, chances, strict=True)
        ]
        summary: dict[str, object] = {"kind": self.kind, "wins": list(chances), "draw": 0.0, **how}
        return Played(summary, [*lines, "These odds are exact."])


def summary_of(bout: Bout, record: Record) -> dict[str, object]:
    told: dict[str, object] = {
        "winner": bout.name_of(record.winner),
        "fates": {bout.name_of(it.who): it.harm for it in record.fates},
    }
    if bout.kind == "archery_contest":
        return told | {"totals": record.rounds[0].scores}
    if bout.kind == "melee":
        return told | {"rounds": [{"out": [*map(bout.name_of, it.out)]} for it in record.rounds]}
    counts = "points" if bout.kind == "joust" else "stamina"
    told["rounds"] = [{"scores": it.scores, counts: list(it.standing)} for it in record.rounds]
    if bout.kind == "joust":
        told["ending"] = "unhorsed" if record.rounds[-1].blow == "unhorsed" else "points"
    return told
