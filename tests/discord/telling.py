"""What the tests of news share."""

from datetime import timedelta

import time_machine
from django.utils import timezone

from battles.services import turns
from tests.cast import Api, fresh
from warroom.discord.news.telling import tell
from warroom.notices.models import Delivery, Webhook


def deliver(seconds_later=0):
    with time_machine.travel(timezone.now() + timedelta(seconds=seconds_later)):
        tell()


def connect(cast, discord, number=1, at="", **choices):
    """With room under the rate limit, since these tests write faster than any forum."""
    discord.allowance = (1_000, 1)
    form = {"name": "war", "address": discord.address(number), "battles": "one_message"}
    made = Api(cast.staff).do(f"{at}webhooks/new/", **form | choices)
    return Webhook.objects.get(pk=made["id"])


def roll(cast, battle):
    """For whichever captain's roll it is."""
    battle = fresh(battle)
    captain = battle.topic.party(battle.to_roll).captain
    turns.roll(actor=captain, battle=battle, side=battle.to_roll, turn=battle.next_turn)


def nothing_is_unsent():
    return not Delivery.objects.filter(state__in=Delivery.UNSENT).exists()
