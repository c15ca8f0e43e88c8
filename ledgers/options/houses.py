from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, partial

from ledgers.access import holds, may_act_for
from ledgers.models import House
from ledgers.selectors.forces import gaolers
from warroom.accounts.viewer import Viewer
from warroom.core.options import Option

_FOR_STAFF = {
    "edit-house": "Edit",
    "set-holders": "Holders",
    "add-castle": "Add a castle",
    "add-force": "Add an army or fleet",
    "set-levy": "Levy",
    "set-liege": "Liege",
    "name-heir": "Heir",
}


@dataclass(frozen=True)
class HouseOptions:
    viewer: Viewer
    house: House

    def __iter__(self) -> Iterator[Option]:
        return iter([*self.orders(), *self.staff(), *self.asking, *self.characters()])

    def orders(self) -> list[Option]:
        if not self._may_act:
            return []
        house = self.house
        empty = "" if house.levy_pool else f"{house}'s pool has no men."
        options = [
            Option("Muster", "ask-to-muster", (house.slug,), why_not=empty),
            Option("Propose a deal", "propose-deal", (house.slug,)),
        ]
        if gaolers(self.viewer).filter(house=house).exists():
            options.append(Option("Captives", "captives"))
        return [*options, Option("Sigil", "upload-sigil", (house.slug,))]

    def staff(self) -> list[Option]:
        if self.house.is_extinct or not self.viewer.is_staff:
            return []
        option = partial(Option, args=(self.house.slug,))
        return [
            *(option(label, action) for action, label in _FOR_STAFF.items()),
            option("Extinguish", "extinguish", is_dangerous=True),
        ]

    @cached_property
    def asking(self) -> list[Option]:
        """A visitor is offered it too, and signs in on the way."""
        house, member = self.house, self.viewer.member
        if house.is_extinct or self.viewer.is_staff or holds(member, house):
            return []
        ask = partial(Option, f"Ask to hold {house}", "ask-for-house", (house.slug,))
        if member and house.requests.filter(member=member).exists():
            return [ask(why_not="You have asked for this House. Staff must answer.")]
        return [ask()]

    def characters(self) -> list[Option]:
        add = Option("Add a character", "add-character", data={"house": self.house.slug})
        return [add] if self._may_act else []

    @cached_property
    def _may_act(self) -> bool:
        return not self.house.is_extinct and may_act_for(self.viewer, self.house)
