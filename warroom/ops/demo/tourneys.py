"""The demo's lists: a finished tourney, an open one and a duel."""

from datetime import timedelta

from django.utils import timezone

from battles.tourneys.guests import Guest
from battles.tourneys.models import Tourney
from battles.tourneys.services import duels, entering, hosting, playing
from battles.tourneys.services.hosting import Plan
from ledgers.models import Character
from warroom.accounts.models import Member
from warroom.ops.demo.realm import Realm

GUESTS = [
    Guest(f"The Knight of {device}", skill)
    for skill, device in enumerate(("Thistles", "Geese", "the Ford", "Lanterns", "Three Keys"))
]


def play(realm: Realm) -> None:
    """The dice choose who lives through the battles, so the knights are whoever is left."""
    knights = list(Character.objects.filter(state="free", claim=None, house__isnull=False))
    _hold_one(realm, knights)
    coming = hosting.announce(
        actor=realm.staff,
        name="The Nameday Tourney",
        place=realm.place("Sunspear"),
        host=realm.house("Martell"),
        events=[Plan("joust", "sharp", 1_000, 250), Plan("melee", "blunted", 400)],
        closes_at=timezone.now() + timedelta(days=30),
        round_every=timedelta(minutes=10),
        words="Come in your own colours, *or in none*.",
    )
    _add_guests(realm, coming, GUESTS[:3])

    first, second = knights[:2]
    duel = duels.challenge(
        actor=_player(realm, first),
        challenger=first,
        opponent=second,
        stakes="blunted",
        at_once=True,
    )
    duels.accept(actor=_player(realm, second), duel=duel, phrase="first blood")


def _hold_one(realm: Realm, knights: list[Character]) -> None:
    """With blunted arms, so that the demo's characters stay as its stories left them."""
    tourney = hosting.announce(
        actor=realm.staff,
        name="The Tourney of Roses",
        place=realm.place("Highgarden"),
        host=realm.house("Tyrell"),
        events=[
            Plan("joust", "blunted", 2_000, 500),
            Plan("melee", "blunted", 800),
            Plan("archery_contest", "", 300),
        ],
        closes_at=timezone.now() + timedelta(days=1),
    )
    for place, knight in enumerate(knights[:7]):
        entering.enter(
            actor=_player(realm, knight),
            tourney=tourney,
            character=knight,
            events=[it.kind for it in tourney.events.all()],
            mystery_name="The Grey Knight" * (place == 1),
        )
    _add_guests(realm, tourney, GUESTS)
    playing.start(actor=realm.staff, tourney=tourney)


def _add_guests(realm: Realm, tourney: Tourney, guests: list[Guest]) -> None:
    events = [it.kind for it in tourney.events.all()]
    entering.add_entrants(actor=realm.staff, tourney=tourney, names=guests, events=events)


def _player(realm: Realm, character: Character) -> Member:
    return character.player or realm.staff
