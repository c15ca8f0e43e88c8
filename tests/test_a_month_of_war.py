"""Thirty days of a campaign, played through the HTTP API alone while the real clock runs."""

from collections import Counter
from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from ledgers.services import castles, clock, economy, levies, succession
from tests.audited import faults
from tests.cast import Api, fresh

pytestmark = pytest.mark.slow

HOUSES = ("lannister", "stark", "tully", "frey")
WHY = "The story"


class Campaign:
    def __init__(self, cast, traveller):
        self.cast, self.traveller = cast, traveller
        self.staff, self.stark, self.lannister = Api(cast.staff), Api(cast.ned), Api(cast.tywin)
        self.battle = ""

    def player(self, house):
        return getattr(self, house, self.staff)

    def ledger(self, house):
        return self.staff.read(f"ledgers/{house}/")

    def wait(self, days):
        for _ in range(days):
            self.traveller.shift(timedelta(days=1))
            clock.sweep()

    def move(self, house, force, to, days, **part):
        movement = self.player(house).do(f"forces/{force}/move/", destination=to.pk, **part)["id"]
        self.staff.do(f"movements/{movement}/accept/", days=days)
        return self.staff.read(f"movements/{movement}/")

    def march(self, house, men, to, days, **part):
        seat = next(it for it in self.ledger(house)["castles"] if it["garrison"])
        return self.move(house, seat["garrison_id"], to, days, men=men, **part)

    def open(self, **topic):
        self.topic = self.staff.do("topics/", typed_dice=True, **topic)["id"]
        self.battle = f"topics/{self.topic}/engagements/1"

    def engagement(self):
        return self.staff.read(f"topics/{self.topic}/")["engagements"][0]

    def fight(self, *winners):
        version = self.engagement()["tally_version"]
        self.lannister.do(f"{self.battle}/confirm/", version=version)
        self.stark.do(f"{self.battle}/confirm/", version=version)
        for winner in winners:
            dice = {
                "clash_attacker": "1 1 1",
                "clash_defender": "1 1 1",
                f"clash_{winner}": "20 20 20",
            }
            self.staff.do(f"{self.battle}/type-turn/", turn=self.engagement()["next_turn"], **dice)

    def journal(self, after=0):
        entries = self.staff.read(f"journal/?after={after}&page_size=500")["results"]
        return entries + (self.journal(entries[-1]["seq"]) if entries else [])


def set_the_scene(cast):
    cast.frey = cast.house("Frey", cast.south, "The Twins", 2)
    cast.port, cast.haven = cast.place("Port"), cast.place("Haven")
    cast.ships = cast.fleet(cast.stark, 150, cast.port)
    cast.robb = cast.character("Robb", cast.stark)
    succession.name_heir(house=cast.stark, head=None, heir=cast.robb, **cast.by_staff)
    cast.moat = castles.add_castle(
        house=cast.stark, place=cast.place("Moat"), siege_level=2, men=0, **cast.by_staff
    )
    for slug in HOUSES:
        house = getattr(cast, slug)
        levies.set_levy(house=house, cap=40_000, pool=0, **cast.by_staff)
        economy.set_yields(castle=fresh(house).seat, goods={"food": 400}, **cast.by_staff)


@pytest.mark.postgresql
def test_every_man_is_accounted_for_with_no_staff_adjustment(cast):
    set_the_scene(cast)
    with time_machine.travel(timezone.now()) as traveller:
        war = Campaign(cast, traveller)
        staff, stark, lannister = war.staff, war.stark, war.lannister
        opening = war.journal()[-1]["seq"]
        camps = {"first_camp": "Lions", "first_houses": ["lannister"], "second_camp": "Wolves"}
        war_id = staff.do(
            "wars/new/", name="A month of war", second_houses=["stark", "tully"], **camps
        )["id"]

        # Three allies march, and are ambushed.
        rock = cast.lannister.seat.place
        allies = [
            war.march(house, men, rock, 12)
            for house, men in [("stark", "9k"), ("tully", 5_000), ("frey", 4_000)]
        ]
        lions = war.march("lannister", 14_000, cast.ford, 3)
        late = war.march("stark", 3_000, cast.ford, 6)
        war.wait(4)
        for movement in allies:
            staff.do(f"movements/{movement['id']}/intercept/", place=cast.ford.pk, reason=WHY)
        war.open(
            place=cast.ford.pk,
            war=war_id,
            attackers=[lions["force"]],
            defenders=[it["force"] for it in allies],
        )
        staff.do(
            f"{war.battle}/modifiers/new/", side="attacker", name="Ambush", amount=3, reason=WHY
        )
        war.fight("attacker", "defender")

        # One betrays the others in turn 3, and reinforcements arrive.
        staff.do(f"{war.battle}/turn-cloak/", turn=3, house="frey", reason=WHY)
        war.fight("attacker")
        join = {"turn": 4, "side": "defender", "forces": [late["force"]], "reason": WHY}
        assert staff.post(f"{war.battle}/reinforce/", join).json()["code"] == "may_not_fight"
        war.wait(3)
        staff.do(f"{war.battle}/reinforce/", **join)
        war.fight("defender", "attacker")

        # The loser retreats to a port, sails and lands.
        staff.do(f"topics/{war.topic}/edit/", defender_retreats_to=cast.port.pk, reason=WHY)
        stark.do(f"{war.battle}/retreat/", turn=6)
        war.wait(2)
        stark.do(f"forces/{cast.ships.pk}/passage/", houses=["tully"])
        fleeing = [allies[0]["force"], allies[1]["force"], late["force"]]
        for army in fleeing:
            staff.do(f"forces/{army}/board/", fleet=cast.ships.pk)
        war.move("stark", cast.ships.pk, cast.haven, 5)
        heir = war.march("stark", 500, cast.ford, 4, characters=[cast.robb.pk])
        war.wait(6)
        for army in fleeing:
            stark.do(f"forces/{army}/land/")
        assert {it["place"] for it in war.ledger("tully")["forces"]} == {"Haven"}

        # The heir is captured, and traded for a castle.
        war.open(
            place=cast.ford.pk,
            follows=war.topic,
            attackers=[lions["force"]],
            defenders=[heir["force"]],
        )
        stark.do(f"{war.battle}/surrender/", turn=1)
        trade = {"give_characters": [cast.robb.pk], "ask_castles": [cast.moat.pk]}
        deal = lannister.do("houses/lannister/deals/new/", partner="stark", **trade)["id"]
        stark.do(f"deals/{deal}/accept/")
        assert "Moat" in [castle["name"] for castle in war.ledger("lannister")["castles"]]
        assert staff.read("characters/?house=stark")["results"][0]["place"] == "Winterfell"

        # The survivors muster again.
        war.wait(15)
        mustered = {house: war.ledger(house)["levy_pool"] for house in HOUSES}
        for house, men in mustered.items():
            petition = war.player(house).do(f"houses/{house}/muster/", men=men)["id"]
            staff.do(f"petitions/{petition}/approve/")

        assert staff.read("clock/")["day"] == 30
        assert not [entry for entry in war.journal(opening) if entry["cause"] == "adjustment"]
        dead = Counter()
        for turn in staff.read(f"topics/{staff.read(f'wars/{war_id}/')['topics'][0]}/turns/")[
            "results"
        ]:
            for loss in turn["record"]["clash"]:
                dead.update({share["house"].lower(): share["men"] for share in loss["houses"]})
        losses, captives = (
            staff.read(f"wars/{war_id}/")["losses"],
            war.ledger("lannister")["captives"],
        )
        assert captives == {"stark": 500}
        for house in HOUSES:
            assert losses[house]["dead"] == dead[house] > 0
            living = war.ledger(house)["men"] + captives.get(house, 0)
            assert living == 40_000 - dead[house] + mustered[house]
        assert faults() == []
