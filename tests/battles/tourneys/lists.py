"""Knights, tourneys and duels for the tests."""

from datetime import timedelta

from django.utils import timezone

from battles.tourneys.guests import Guest
from battles.tourneys.services import duels, entering, hosting, playing
from battles.tourneys.services.hosting import Plan
from ledgers.models import Character
from tests.cast import fresh, ledger

JOUST = Plan("joust", "blunted", 300, 100)
ALWAYS = {
    "dead": {"dead_up_to": 100, "maimed_up_to": 100, "wounded_up_to": 100},
    "maimed": {"dead_up_to": 0, "maimed_up_to": 100, "wounded_up_to": 100},
    "wounded": {"dead_up_to": 0, "maimed_up_to": 0, "wounded_up_to": 100},
}


def gold(*houses):
    return [ledger(it)["inventory"]["gold"] for it in houses]


class Lists:
    """Robb beats Jaime at anything, whatever the dice say. Tully is the host."""

    def __init__(self, cast):
        self.cast = cast
        self.robb = self.knight("Robb", cast.stark, 100)
        self.jaime = self.knight("Jaime", cast.lannister, 0)

    def knight(self, name, house, skill):
        character = self.cast.character(name, house)
        skills = dict.fromkeys(("arms", "joust", "archery"), skill)
        Character.objects.filter(pk=character.pk).update(skills=skills)
        return fresh(character)

    def falls_are(self, harm):
        self.cast.rule(**ALWAYS[harm])

    def announce(self, *events, **more):
        details = {
            "actor": self.cast.staff,
            "name": "The Harvest Tourney",
            "place": self.cast.ford,
            "host": self.cast.tully,
            "closes_at": timezone.now() + timedelta(hours=1),
        }
        return hosting.announce(events=events or [JOUST], **details | more)

    def enter(self, tourney, character, **more):
        kinds = [it.kind for it in tourney.events.all()]
        details = {"actor": character.player or self.cast.staff, "events": kinds, "consents": True}
        return entering.enter(tourney=tourney, character=character, **details | more)

    def add(self, tourney, count, skill=0):
        names = [Guest(f"Rider {it + 1}", skill) for it in range(count)]
        kinds = [it.kind for it in tourney.events.all()]
        entering.add_entrants(actor=self.cast.staff, tourney=tourney, names=names, events=kinds)

    def with_both(self, *events, **more):
        tourney = self.announce(*events, **more)
        for it in (self.robb, self.jaime):
            self.enter(tourney, it)
        return tourney

    def start(self, tourney):
        playing.start(actor=self.cast.staff, tourney=tourney)
        return tourney

    def play(self, tourney, **more):
        number = fresh(tourney).next_round
        playing.play(actor=self.cast.staff, tourney=tourney, round_number=number, **more)
        return tourney

    def void(self, tourney):
        hosting.void_tourney(tourney=tourney, **self.cast.by_staff)

    def challenge(self, stakes="sharp", **more):
        pair = {"challenger": self.robb, "opponent": self.jaime}
        return duels.challenge(actor=self.cast.ned, stakes=stakes, **pair | more)

    def duel(self, stakes="sharp", *, at_once=True):
        duel = self.challenge(stakes, at_once=at_once)
        duels.accept(actor=self.cast.tywin, duel=duel)
        return duel
