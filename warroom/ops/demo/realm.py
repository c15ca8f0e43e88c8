"""The demo's realm. The rules give Arryn's Strength 5, the Vale's 5, the Reach's 1 and Greyjoy's
Sea 5; every other number is made up."""

from collections.abc import Sequence
from typing import Any

from battles.models import Engagement, Topic
from battles.rules.sides import SIDES
from battles.selectors.waiting import awaited_consents, open_battle
from battles.services import tallies
from ledgers.models import Castle, Character, Dragon, Force, House, Place
from ledgers.parts import Part
from ledgers.services import (
    adjustments,
    castles,
    characters,
    economy,
    holders,
    movements,
    realm,
    timekeeping,
)
from warroom.accounts.models import Member
from warroom.ops.demo import geography
from warroom.world.models import World
from warroom.world.services import name_world

REASON = "The demo's opening ledger"

# Seat, Siege Level, Strength, Sea, men, ships, and the shield's two colours.
HOUSES = {
    "Stark": ("Winterfell", 4, 4, 1, 44_000, 0, "#e9e6df", "#5d6670"),
    "Lannister": ("Casterly Rock", 5, 3, 3, 62_000, 30, "#9b1c1c", "#e6bd4d"),
    "Arryn": ("The Eyrie", 6, 5, 2, 35_000, 0, "#3b76b8", "#f4f1e8"),
    "Tully": ("Riverrun", 3, 3, 1, 22_000, 0, "#24468a", "#c0392b"),
    "Tyrell": ("Highgarden", 3, 1, 2, 70_000, 0, "#2f7139", "#e6bd4d"),
    "Baratheon": ("Storm's End", 5, 4, 3, 28_000, 20, "#e0ae24", "#1d1b19"),
    "Targaryen": ("Dragonstone", 5, 3, 3, 16_000, 40, "#1d1b19", "#c0241e"),
    "Martell": ("Sunspear", 3, 3, 2, 26_000, 0, "#de7420", "#a31e16"),
    "Greyjoy": ("Pyke", 3, 3, 5, 15_000, 100, "#17171b", "#d5ad3c"),
    "Redwyne": ("The Arbor", 2, 1, 4, 6_000, 90, "#6f9bc9", "#6d1a3a"),
    "Frey": ("The Twins", 3, 2, 1, 4_000, 0, "#9aa0a6", "#27468c"),
}

# House and title.
CHARACTERS = {
    "Robb Stark": ("Stark", ""),
    "Greatjon Umber": ("Stark", ""),
    "Tywin Lannister": ("Lannister", "hand"),
    "Jaime Lannister": ("Lannister", ""),
    "Kevan Lannister": ("Lannister", ""),
    "Brynden Tully": ("Tully", ""),
    "Edmure Tully": ("Tully", ""),
    "Joffrey Baratheon": ("Baratheon", "king"),
    "Daenerys Targaryen": ("Targaryen", ""),
    "Garlan Tyrell": ("Tyrell", ""),
    "Dacey Mormont": ("Stark", ""),
    "Addam Marbrand": ("Lannister", ""),
}


class Realm:
    """Builds the realm, then helps the demo's stories to move about in it."""

    def __init__(self) -> None:
        self.staff = Member.objects.create_user("staff", is_staff=True, is_demo=True)
        self.stark, self.lannister, self.reader = (
            Member.objects.create_user(name, is_demo=True)
            for name in ("stark", "lannister", "reader")
        )
        name_world(actor=self.staff, name="The Seven Kingdoms")
        geography.draw(self.staff)
        self._add_houses()
        self._add_characters()
        for name, size in (("Ash", "large"), ("Ember", "teenage"), ("Spark", "infant")):
            lair = self.garrison("Targaryen")
            adjustments.add_dragon(
                actor=self.staff, force=lair, name=name, size=size, reason=REASON
            )

    def _add_houses(self) -> None:
        by_staff: dict[str, Any] = {"actor": self.staff, "reason": REASON}
        for name, (seat, level, strength, sea, men, ships, field, charge) in HOUSES.items():
            place = self.place(seat)
            house = realm.save_house(
                name=name,
                region=place.region,
                strength=strength,
                sea=sea,
                field_colour=field,
                charge_colour=charge,
                **by_staff,
            )
            goods = {"food": men // 4, "gold": men // 5, "scorpions": level, "engines": 2}
            castle = castles.add_castle(
                house=house,
                place=place,
                siege_level=level,
                men=men,
                smallfolk=2_000,
                goods=goods,
                **by_staff,
            )
            yields = {"food": men // 100 + 40, "gold": 50}
            economy.set_yields(castle=castle, goods=yields, **by_staff)
            if ships:
                adjustments.add_force(
                    house=house, kind="fleet", place=place, size=ships, **by_staff
                )
        for member in (self.stark, self.lannister):
            house = House.objects.get(slug=member.username)
            holders.set_holders(house=house, holders=[member], **by_staff)
        outlaws = realm.save_house(
            name="The Brotherhood", strength=2, sea=1, field_colour="#4f5d2f", **by_staff
        )
        woods = self.place("The Kingswood")
        adjustments.add_force(house=outlaws, kind="army", place=woods, size=600, **by_staff)

    def _add_characters(self) -> None:
        for name, (house_name, title) in CHARACTERS.items():
            house = self.house(house_name)
            character = characters.add_character(
                actor=self.staff, name=name, house=house, player=house.holders.first()
            )
            characters.edit_character(
                actor=self.staff, character=character, title=title, reason=REASON
            )

    def house(self, name: str) -> House:
        return House.objects.get(name=name)

    def place(self, name: str) -> Place:
        return Place.objects.get(name=name)

    def garrison(self, house: str) -> Force:
        return Castle.objects.get(name=HOUSES[house][0]).garrison

    def characters(self, *names: str) -> list[Character]:
        return [Character.objects.get(name=name) for name in names]

    def player_of(self, house: str) -> Member:
        return self.house(house).holders.first() or self.staff

    def march(
        self,
        house: str,
        men: int,
        to: str,
        *,
        led_by: Sequence[str] = (),
        dragons: Sequence[str] = (),
        days: int | None = 0,
        **goods: int,
    ) -> Force:
        """With no `days`, the movement is left pending."""
        part = Part(
            men=men,
            goods=goods,
            dragons=[Dragon.objects.get(name=name) for name in dragons],
            characters=self.characters(*led_by),
        )
        movement = movements.request_movement(
            actor=self.player_of(house),
            force=self.garrison(house),
            destination=self.place(to),
            part=part,
        )
        if days is not None:
            arrival = movements.after_days(days)
            movements.accept_movement(actor=self.staff, movement=movement, arrives_at=arrival)
        return movement.force

    def end_days(self, count: int = 1) -> None:
        for _ in range(count):
            day = World.load().day
            timekeeping.advance_day(actor=self.staff, day=day, reason="The demo's story")

    def confirm(self, topic: Topic) -> Engagement:
        """Everyone consents and confirms. Returns the battle, ready for its next turn."""
        battle = open_battle(topic)
        assert battle is not None
        topic.refresh_from_db()
        for command in awaited_consents(battle):
            player = command.character.player or self.staff
            tallies.answer_for_commander(actor=player, command=command, consents=True)
        for side, phrase in zip(SIDES, ("hear me roar", "winter is coming"), strict=True):
            captain, version = topic.party(side).captain or self.staff, battle.tally_version.version
            tallies.confirm_tally(
                actor=captain, battle=battle, side=side, version=version, phrase=phrase
            )
        return battle
