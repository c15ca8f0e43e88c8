"""Duels and tourneys, which run on while the war does."""

from datetime import timedelta

from django.utils import timezone

from battles.tourneys.models import Duel, Tourney
from tests.cast import fresh
from tests.war_machine.deck import draws


def knight(war):
    return war.character(war.army() if war.chance(0.5) else war.castle().garrison)


def announce(war, **more):
    host = war.castle().house
    plan = {"events": ["joust", "melee"], "melee_stakes": "sharp", "joust_second_prize": 7}
    plan |= {"joust_prize": war.dice.randint(1, 60), "melee_prize": 5, "place": war.land()}
    closes_at = (timezone.now() + timedelta(hours=30)).isoformat()
    details = {"name": war.name("Cup"), "host": host, "closes_at": closes_at, **plan, **more}
    tourney = war.made(Tourney, "AnnounceTourney", by=war.holder(host), **details)
    for it in dict.fromkeys(knight(war) for _ in range(3)):
        war.do("EnterTourney", tourney, by=it.player, character=it, consents=True)
    war.do("AddEntrants", tourney, names="Ser Hugh +2\nSer Dontos")
    return tourney


@draws("AnnounceTourney EnterTourney AddEntrants", times=2)
def leave_a_tourney_to_the_clock(war):
    announce(war, round_every="12 hours")


@draws("StartTourney PlayTourney")
def hurry_a_tourney(war):
    war.do("StartTourney", tourney := announce(war, round_every="1 day"))
    war.do("PlayTourney", tourney, round_number=1, to_the_end=True)
    return tourney


@draws("CallOffTourney")
def call_off_a_tourney(war):
    war.do("CallOffTourney", war.maybe(Tourney.objects.filter(state="open")) or announce(war))


@draws("VoidTourney", times=2)
def void_a_tourney(war):
    drawn = Tourney.objects.filter(state__in=["playing", "finished"])
    war.do("VoidTourney", war.maybe(drawn) or hurry_a_tourney(war))


@draws("ChallengeToDuel AcceptDuel FightDuel")
def duel(war):
    first = knight(war)
    second = war.character(war.army(war.house(first.house)))
    terms = {"challenger": first, "opponent": second, "stakes": war.any(["sharp", "to_the_death"])}
    made = war.made(Duel, "ChallengeToDuel", by=first.player, **terms)
    war.do("AcceptDuel", made, by=fresh(second).player)
    war.do("FightDuel", made, round_number=1, to_the_end=True)
    return made


@draws("VoidDuel")
def void_a_duel(war):
    war.do("VoidDuel", war.maybe(Duel.objects.filter(state="finished")) or duel(war))
