"""The first release's realm with every crossing in it: see 0.1.0/README.md for its topics."""

from pathlib import Path

import pytest
from django.core.management import call_command

from battles.dice.source import HEADS
from battles.models import Topic
from battles.services import lineups, parley, reshaping
from ledgers.models import Castle, Character, Dragon, Force, Good, House, Movement, Place
from ledgers.services import adjustments
from tests import audited
from tests.battles.mistakes import bonus, correct, the_realm, void
from tests.cast import Api, fresh, ledger
from tests.commands import succeed
from tests.releases import dumps
from warroom.accounts.models import Member
from warroom.world.models import World

# tests/services/test_backups.py upgrades the same realm on PostgreSQL.
pytestmark = [pytest.mark.slow, pytest.mark.sqlite_only]

RELEASE = Path(__file__).parent / "0.1.0"


@pytest.fixture(scope="module")
def upgraded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("crossed")
    dumps.load(RELEASE / "crossed.sql.xz", folder)
    succeed("migrate", folder=folder)
    assert dumps.proofs_in(folder) == dumps.kept_proofs(RELEASE / "crossed.proofs.json.xz")
    apps = ("accounts.member", "world", "ledgers", "battles")
    succeed("dumpdata", *apps, "--output", folder / "rows.json", folder=folder)
    return folder / "rows.json"


class Staff:
    def __init__(self):
        self.staff = Member.objects.get(username="maester")
        self.by_staff = {"actor": self.staff, "reason": "For the test"}


@pytest.fixture
def realm(upgraded, db, time_machine):
    Good.objects.all().delete()
    call_command("loaddata", upgraded, verbosity=0)
    time_machine.move_to(World.load().attended_at.replace(hour=23))
    World.objects.update(attended_at=World.load().attended_at.replace(hour=23))
    yield Staff()
    assert audited.faults() == []


def battle_of(topic):
    return Topic.objects.get(pk=topic).engagements.last()


def house(name):
    return House.objects.get(name=name)


def test_its_stray_garrisons_and_armies_are_mended(realm):
    assert Castle.objects.get(name="Twins").garrison.men == 1_000
    outside = Force.objects.get(name="The army outside Dreadfort")
    assert (outside.house, outside.kind, outside.men) == (house("Lannister"), "army", 1_000)
    assert Character.objects.get(name="Arya").force.aboard.ships == 2


def test_its_results_are_corrected_by_the_difference(realm):
    before = the_realm()
    correct(realm, battle_of(6), bonus=bonus("attacker", 1))
    correct(realm, battle_of(3), ratings={"attacker": 5})
    assert the_realm() == before
    men = ledger(house("Stark"))["men"]
    correct(realm, battle_of(6), bonus=bonus("defender", 100), flips={"Robb": [HEADS, HEADS]})
    wolves = Character.objects.get(name="Robb").force
    assert (ledger(house("Stark"))["men"] - men, wolves.place.name) == (500 - 50, "Winterfell")
    assert Dragon.objects.get().awaits_fate


def test_its_topics_are_voided(realm):
    for pk in (1, 3, 5, 6, 7, 8, 9):
        void(realm, Topic.objects.get(pk=pk))
    assert [Castle.objects.get(name=it).house.name for it in ("Twins", "Greywater")] == [
        "Frey",
        "Reed",
    ]
    assert Character.objects.get(name="Sansa").force.aboard.place.name == "The Narrows"
    assert Character.objects.get(name="Robb").force.place.name == "Moor"
    assert (ledger(house("Tully"))["men"], ledger(house("Lannister"))["men"]) == (40_000, 40_000)


def test_its_running_battle_keeps_its_corrections(realm):
    battle, ford = battle_of(9), Place.objects.get(name="Ford")
    more = adjustments.add_force(
        house=house("Tully"), kind="army", place=ford, size=10, **realm.by_staff
    )
    reshaping.reinforce(battle=battle, turn=2, side="defender", forces=[more], **realm.by_staff)
    tally = battle.sheet.tally
    assert (tally.homeland, tally.attacker.royal, tally.attacker.forces[0].strength) == (1, True, 5)
    assert (tally.defender.scorpions, [it.amount for it in tally.defender.modifiers]) == (3, [2])


def test_its_open_offer_is_paid_by_the_house_that_made_it(realm):
    gold = ledger(house("Stark"))["inventory"]["gold"]
    parley.accept_offer(actor=realm.staff, offer=Topic.objects.get(pk=10).offers.get())
    assert ledger(house("Stark"))["inventory"]["gold"] == gold - 60


def test_its_hurried_army_goes_back_on_the_road(realm):
    topic = Topic.objects.get(pk=10)
    wolves = topic.forces_on("defender")[0]
    lineups.call_off(topic=topic, **realm.by_staff)
    assert fresh(wolves).place is None


def test_its_secrets_are_kept(realm, browse):
    secrets = ("Eyrie garrison", "Falcon", "Sweetrobin", "The quiet fight")

    def told(member):
        reader = browse(member)
        pages = [
            reader.get(it) for it in ("/journal/", "/staff/log/", "/api/v1/journal/?after=150")
        ]
        sheet = b"".join(reader.get("/sheets/journal.csv").streaming_content).decode()
        text = "".join([sheet, *(page.text for page in pages)])
        return {it for it in secrets if it in text}

    assert (told(None), told(realm.staff)) == (set(), set(secrets))
    secret = Movement.objects.filter(is_secret=True)
    assert sorted(secret.values_list("is_retreat", flat=True)) == [False, True]
    assert {Api().get(f"movements/{it.pk}/").status_code for it in secret} == {404}
    assert "77" not in str([it["change"] for it in Api().read("journal/?after=200")["results"]])
