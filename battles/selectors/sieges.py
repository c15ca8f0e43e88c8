"""What is legal in a siege now. The page offers, and the services allow, by the same answers."""

from collections.abc import Iterator
from functools import cached_property, partial
from typing import TypedDict

from battles import access
from battles.models import Engagement, Party, Topic
from battles.rules.dragons import men_burned_by
from battles.rules.records import Bonus
from battles.rules.sides import SIDES, Side
from battles.rules.siege import NO_ASSAULT, Wall
from battles.rules.tally import Dragon as RulesDragon
from battles.selectors.waiting import open_battle, rolls_awaited
from ledgers.models import Blockade, Castle, Dragon, Force, Good
from ledgers.selectors.castles import larder_of
from warroom.accounts.viewer import Viewer
from warroom.core.errors import Refusal
from warroom.core.hunger import forecast
from warroom.core.options import Option, why_not
from warroom.core.words import amount_of, counted
from warroom.world.models import World


class Prospect(TypedDict):
    """By the siege's own count of days."""

    food: int
    first_hungry_day: int
    falls_on_day: int


class Siege:
    """Each `why_not_` method gives the refusal that the move would meet, or None."""

    def __init__(self, topic: Topic) -> None:
        if topic.castle_id is None:
            raise Refusal("not_a_siege", f"{topic} is not a siege.")
        self.topic, self.rulings = topic, topic.rulings
        self.castle = Castle.objects.get(pk=topic.castle_id)

    @cached_property
    def blockade(self) -> Blockade:
        return self.castle.blockade

    @cached_property
    def besiegers(self) -> list[Force]:
        return self.topic.forces_on("attacker")

    @cached_property
    def battle(self) -> Engagement | None:
        return open_battle(self.topic)

    def forces_of(self, side: Side) -> list[Force]:
        return self.besiegers if side == "attacker" else [self.castle.garrison]

    def wall(self) -> Wall:
        """As the next assault would meet it."""
        engines = []
        for good in Good.objects.filter(use=Good.Use.ENGINE):
            if count := sum(force.amounts.get(good.slug, 0) for force in self.besiegers):
                source = f"{amount_of(count, good.name.lower())} at +{good.bonus}"
                engines.append(Bonus(name=good.name, amount=count * good.bonus, source=source))
        return Wall(siege_level=self.castle.siege_level, engines=tuple(engines))

    def camps(self) -> list[tuple[Party, list[Force], int]]:
        """Each side with its forces and its men."""
        forces = {side: self.forces_of(side) for side in SIDES}
        return [
            (self.topic.party(side), forces[side], sum(force.men for force in forces[side]))
            for side in SIDES
        ]

    def why_not_now(self) -> Refusal | None:
        """What stops every move."""
        if self.topic.is_over:
            return Refusal.stale(f"{self.topic} is over.")
        if self.battle or rolls_awaited(self.topic):
            return Refusal.stale("A fight is under way, and must end first.")
        if World.load().is_held:
            return Refusal("clock_held", "The clock holds, so the siege does too.", status=409)
        return None

    def why_not_strike(self) -> Refusal | None:
        if refusal := self.why_not_now():
            return refusal
        return (
            Refusal("paused", "Staff have paused this siege.") if self.blockade.is_paused else None
        )

    def why_not_assault(self) -> Refusal | None:
        if refusal := self.why_not_strike():
            return refusal
        if not self.blockade.cuts_supply:
            return Refusal("level_six", NO_ASSAULT)
        every, last = self.rulings.assault_every_days, self.topic.last_assault_day
        if last is not None and self.topic.days < last + every:
            rule = f"There is one assault in {counted(every, 'day')}"
            return Refusal("too_soon", f"{rule}. The next can come on day {last + every + 1}.")
        return None

    def why_not_raid(self, side: Side) -> Refusal | None:
        if refusal := self.why_not_strike():
            return refusal
        fit = Dragon.objects.filter(force__in=self.forces_of(side), state=Dragon.State.FIT)
        dragons = [RulesDragon.model_validate(it) for it in fit.values("name", "size")]
        if not any(men_burned_by(dragon, self.rulings) for dragon in dragons):
            return Refusal("no_dragons", "That side has no fit dragon here that can burn.")
        if self.topic.party(side).last_raid_day == self.topic.days:
            return Refusal("too_soon", "A side may loose its dragons once a day.")
        return None

    def why_not_archers(self) -> Refusal | None:
        if refusal := self.why_not_strike():
            return refusal
        percent = self.rulings.archer_percent
        for side in SIDES:
            if sum(force.men for force in self.forces_of(side)) * percent < 100:
                message = f"Archers are {percent}% of the men, so the {side} has none."
                return Refusal("no_archers", message)
        return None

    def prospect(self, viewer: Viewer) -> Prospect | None:
        """Only for those who know the castle's secrets."""
        may_see = "defender" in access.sides_with_visible_secrets(viewer, self.topic)
        if self.topic.is_over or not may_see or not self.blockade.cuts_supply:
            return None
        larder, gone = larder_of(self.castle), self.topic.days
        ahead = forecast(larder, self.rulings)
        return Prospect(
            food=larder.food,
            first_hungry_day=gone + ahead.fed_days + 1,
            falls_on_day=gone + ahead.days_to_fall,
        )

    def moves(self, viewer: Viewer) -> list[tuple[Party, list[Option]]]:
        """Those of each side that the viewer captains, with the barred ones."""
        sides = [] if self.topic.is_over else access.sides_captained(viewer, self.topic)
        return [(self.topic.party(side), [*self._moves_of(side)]) for side in sides]

    def _moves_of(self, side: Side) -> Iterator[Option]:
        move = partial(Option, args=(self.topic.pk,), why_not=why_not(self.why_not_now))
        own = {"side": side}
        raid = move(
            "Loose the dragons", "loose-dragons", data=own, why_not=why_not(self.why_not_raid, side)
        )
        bargain = move("Bargain", "offer-terms", data=own)
        if side == "attacker":
            bar = self.why_not_assault()
            yield move(
                "Assault the wall",
                "assault",
                is_main=True,
                why_not=bar.message if bar else "",
                says_why=bar is not None and bar.code == "too_soon",
            )
            yield from (raid, bargain, move("Lift the siege", "lift-siege"))
        else:
            yield move(
                "Call out the archers", "call-archers", why_not=why_not(self.why_not_archers)
            )
            yield raid
            yield move("Sally out", "sally", why_not=why_not(self.why_not_strike))
            yield from (bargain, move("Yield the castle", "yield-castle"))
