"""The one small realm that the tests share."""

from contextlib import contextmanager

import pytest
from django.test import Client
from django.utils import timezone

from battles.selectors.waiting import awaited_consents, open_battle
from battles.services import lineups, settlement, sieges, tallies, turns
from battles.services.lineups import Lineup
from ledgers.models import Castle, Force, House
from ledgers.parts import Part
from ledgers.selectors.ledgers import ledgers_of
from ledgers.services import (
    adjustments,
    castles,
    characters,
    holders,
    movements,
    realm,
    succession,
    timekeeping,
)
from warroom.accounts.models import Member
from warroom.accounts.services import make_token
from warroom.core.errors import Refusal
from warroom.world.models import World
from warroom.world.services import set_house_rules

HIGH, LOW = [20, 20, 20], [1, 1, 1]


@contextmanager
def refused(code, words=""):
    with pytest.raises(Refusal) as caught:
        yield caught
    assert caught.value.code == code, caught.value.message
    assert words in caught.value.message


def fresh(row):
    return type(row).objects.get(pk=row.pk)


def ledger(house):
    return ledgers_of([fresh(house)])[0]


class Api:
    def __init__(self, member=None):
        token = member and make_token(member=member, name="test")
        self.client = Client(headers={"Authorization": f"Bearer {token}"} if token else {})

    def get(self, path, **options):
        return self.client.get(f"/api/v1/{path}", **options)

    def read(self, path):
        response = self.get(path)
        assert response.status_code == 200, response.content
        return response.json()

    def post(self, path, body=None, **options):
        return self.client.post(f"/api/v1/{path}", body or {}, "application/json", **options)

    def do(self, path, **body):
        response = self.post(path, body)
        assert response.status_code in (200, 201), response.content
        return response.json()


class Cast:
    """Ned holds Stark, Tywin holds Lannister, nobody holds Tully, and the reader holds nothing."""

    def __init__(self):
        self.staff = Member.objects.create_user("maester", is_staff=True)
        self.ned, self.tywin, self.reader = map(
            Member.objects.create_user, ("ned", "tywin", "reader")
        )
        self.by_staff = {"actor": self.staff, "reason": "For the test"}
        self.north = realm.save_region(name="North", homeland=4, **self.by_staff)
        self.south = realm.save_region(name="South", homeland=2, **self.by_staff)
        self.ford = self.place("Ford")
        self.stark = self.house("Stark", self.north, "Winterfell", 4, self.ned)
        self.lannister = self.house("Lannister", self.south, "Rock", 3, self.tywin)
        self.tully = self.house("Tully", self.north, "Riverrun", 2)

    def place(self, name, region=None, terrain="coast"):
        region = region or self.north
        return realm.save_place(name=name, region=region, terrain=terrain, **self.by_staff)

    def house(self, name, region, seat, strength, holder=None) -> House:
        house = realm.save_house(
            name=name, region=region, strength=strength, sea=2, **self.by_staff
        )
        castles.add_castle(
            house=house,
            place=self.place(seat, region),
            siege_level=3,
            men=40_000,
            goods={"scorpions": 4, "food": 1_000, "gold": 500},
            **self.by_staff,
        )
        if holder:
            holders.set_holders(house=house, holders=[holder], **self.by_staff)
        return fresh(house)

    def garrison(self, house) -> Force:
        return Castle.objects.get(pk=house.seat_id).garrison

    def player(self, house):
        return house.holders.first() or self.staff

    def character(self, name, house, **edits):
        character = characters.add_character(
            actor=self.staff, name=name, house=house, player=house.holders.first()
        )
        characters.edit_character(character=character, **edits, **self.by_staff)
        return character

    def dragon(self, name, force, size="large"):
        return adjustments.add_dragon(force=force, name=name, size=size, **self.by_staff)

    def rule(self, **changes):
        set_house_rules(changes=changes, **self.by_staff)

    def ask(self, house, men, to=None, **part):
        return movements.request_movement(
            actor=self.player(house),
            force=self.garrison(house),
            destination=to or self.ford,
            part=Part(men=men, **part),
        )

    def army(self, house, men, to=None, **part) -> Force:
        """Marched from its seat, and arrived."""
        movement = self.ask(house, men, to, **part)
        movements.accept_movement(actor=self.staff, movement=movement, arrives_at=timezone.now())
        return fresh(movement.force)

    def open(self, attackers, defenders, *, place=None, **options):
        """Each side is a list of forces, or a whole Lineup."""
        attacker, defender = (
            side if isinstance(side, Lineup) else Lineup(side) for side in (attackers, defenders)
        )
        opener = sieges.open_siege if options.pop("siege", False) else lineups.open_topic
        topic = opener(
            actor=self.staff,
            place=place or self.ford,
            lineups={"attacker": attacker, "defender": defender},
            **options,
        )
        return open_battle(topic) or topic

    def battle(self, lannisters=10_000, starks=8_000, **options):
        """Lannister attacks Stark at the ford. The tally is not yet confirmed."""
        return self.open(
            [self.army(self.lannister, lannisters)], [self.army(self.stark, starks)], **options
        )

    def confirm(self, battle):
        for command in awaited_consents(battle):
            player = command.character.player or self.staff
            tallies.answer_for_commander(actor=player, command=command, consents=True)
        for side in ("attacker", "defender"):
            captain = fresh(battle.topic).party(side).captain or self.staff
            tallies.confirm_tally(
                actor=captain, battle=battle, side=side, version=battle.tally_version.version
            )
        return battle

    def win_turn(self, battle, winner="attacker", **more_dice):
        """For a battle that takes typed dice."""
        dice = {"clash_attacker": LOW, "clash_defender": LOW, f"clash_{winner}": HIGH, **more_dice}
        turns.type_turn(actor=self.staff, battle=battle, turn=fresh(battle).next_turn, dice=dice)

    def play_out(self, battle):
        turn = fresh(battle).next_turn
        turns.play_turns(actor=self.staff, battle=battle, turn=turn, to_the_end=True)

    def siege(self, men=10_000, *, garrison=2_000, food=100, part=None, **options):
        """Lannister at the gates of Winterfell."""
        self.stock(self.garrison(self.stark), men=garrison, food=food)
        winterfell = self.stark.seat.place
        besiegers = self.army(self.lannister, men, winterfell, **part or {})
        return self.open([besiegers], [], place=winterfell, siege=True, **options)

    def stock(self, force, **amounts):
        """Sets what a force holds."""
        for resource, amount in amounts.items():
            if change := amount - fresh(force).amounts.get(resource, 0):
                adjustments.adjust(force=force, resource=resource, change=change, **self.by_staff)

    def fleet(self, house, ships, place=None):
        return adjustments.add_force(
            house=house, kind="fleet", place=place or self.ford, size=ships, **self.by_staff
        )

    def end_days(self, count=1):
        for _ in range(count):
            timekeeping.advance_day(day=World.load().day, **self.by_staff)

    def land(self, force):
        """Its movement arrives now."""
        movements.land(force.movements.get(state="accepted"))

    def flip(self, battle, **flips):
        coins = {f"coin_{name}": faces for name, faces in flips.items()}
        settlement.type_coins(actor=self.staff, battle=battle, flips=coins)

    def name_heir(self, house, head, heir):
        succession.name_heir(house=house, head=head, heir=heir, **self.by_staff)

    def march_to(self, force, place):
        movement = movements.request_movement(actor=self.staff, force=force, destination=place)
        movements.accept_movement(actor=self.staff, movement=movement, arrives_at=timezone.now())
