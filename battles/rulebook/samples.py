"""Three battles on which a change of the rules shows."""

from dataclasses import dataclass, replace
from itertools import cycle
from typing import Any

from battles.rules.sides import SIDES, Side
from battles.rules.tally import MAX_MEN, BattleKind, Tally
from warroom.core.house_rules import PLAIN_SETTINGS, HouseRules
from warroom.core.own_bonuses import OwnBonus
from warroom.core.rulings import DRAGONS, Rulings
from warroom.world.selectors import group_of

_MEN_TO_A_SHIP = 100  # for turning a sample's armies into fleets
_TIMES = 3  # that a bonus for goods is counted, if it has no limit


@dataclass(frozen=True)
class Sample:
    """What is not given is alike on both sides."""

    attackers: int  # men
    defenders: int
    kind: BattleKind = "field"
    has_lords: bool = False  # the King attacks a lord in his homeland
    has_dragons: bool = False
    bonus: OwnBonus | None = None  # whose conditions one side meets

    @property
    def favoured(self) -> Side:
        when = self.bonus.when if self.bonus else None
        return when.side if when and when.side else "defender"

    def showing(self, bonus: OwnBonus) -> "Sample":
        is_ashore = bonus.when.ground and self.kind == "naval"  # no fleets meet at a ford
        kind = bonus.when.kind or ("field" if is_ashore else self.kind)
        sample = replace(self, bonus=bonus, kind=kind)
        if bonus.when.outnumbered is None:
            return sample
        larger = max(self.attackers, self.defenders)
        smaller = min(self.attackers, self.defenders, larger * 9 // 10)
        if (sample.favoured == "attacker") == bonus.when.outnumbered:
            return replace(sample, attackers=smaller, defenders=larger)
        return replace(sample, attackers=larger, defenders=smaller)

    def tally(self, rules: HouseRules) -> Tally:
        return Tally.model_validate(
            {
                "kind": self.kind,
                "rulings": {name: getattr(rules, name) for name in Rulings.model_fields},
                "homeland": 3,
                "ground": self.bonus and self.bonus.when.ground,
                **{side: self._host(side, rules) for side in SIDES},
            }
        )

    def title(self, goods: dict[str, str]) -> str:
        attackers, defenders = (self._size(side) for side in SIDES)
        troops = "ships" if self.kind == "naval" else "men"
        verb = "trade arrows with" if self.kind == "archery" else "attack"
        told = [f"{attackers:,} {troops} {verb} {defenders:,}"]
        if self.has_lords:
            told.append("The King leads the attack, against a commander in his homeland")
        if self.has_dragons:
            told.append("A dragon of each size attacks, against a scorpion")
        if self.bonus:
            when = self.bonus.when
            told += [f"The ground is {when.ground}"] * bool(when.ground)
            told += [f"{when.house} leads the {self.favoured}"] * bool(when.house)
            for slug, amount in self._goods().items():
                told.append(f"The {self.favoured} has {amount:,} {goods.get(slug, slug).lower()}")
        return f"{'. '.join(told)}."

    def _size(self, side: Side) -> int:
        men = self.attackers if side == "attacker" else self.defenders
        return men // _MEN_TO_A_SHIP if self.kind == "naval" else men

    def _goods(self) -> dict[str, int]:
        per = self.bonus.per if self.bonus else None
        return {per.good: min(per.count * (per.at_most or _TIMES), MAX_MEN)} if per else {}

    def _host(self, side: Side, rules: HouseRules) -> dict[str, Any]:
        attacks, size = side == "attacker", self._size(side)
        named = self.bonus.when.house if self.bonus and side == self.favoured else None
        troops = {"ships": size, "men": size * rules.men_per_ship} if self.kind == "naval" else {}
        force = {"house": named or f"The {side}", "men": size, "strength": 3, "sea": 3, **troops}
        host: dict[str, Any] = {"forces": [force | {"native": self.has_lords and not attacks}]}
        if side == self.favoured:
            host["goods"] = self._goods()
        if self.has_lords:
            lord = {"name": "The King", "title": "king"} if attacks else {"name": "A lord"}
            host |= {"commanders": [lord], "royal": attacks}
        if self.has_dragons and attacks:
            host["dragons"] = [{"name": it, "size": it} for it in ("large", "teenage", "infant")]
        elif self.has_dragons:
            host["scorpions"] = 1
        return host


def samples_for(before: HouseRules, after: HouseRules) -> list[Sample]:
    changed = {it for it in PLAIN_SETTINGS if getattr(before, it) != getattr(after, it)}
    has_dragons = DRAGONS in map(group_of, changed)
    samples = [
        Sample(10_000, 10_000, "archery" if "archer_percent" in changed else "field"),
        Sample(12_000, 9_000, has_lords=True, has_dragons=has_dragons),
        Sample(6_000, 5_000, "naval"),
    ]
    # A bonus that keeps its conditions, under another name or for other points, counts once.
    added = after.bonuses_not_in(before)
    needs = [(it.when, it.per) for it in added]
    bonuses = added + [it for it in before.bonuses_not_in(after) if (it.when, it.per) not in needs]
    if not bonuses:
        return samples
    return [sample.showing(bonus) for sample, bonus in zip(samples, cycle(bonuses), strict=False)]
