"""The beat's tasks. They keep the names that they were released with."""

from django.db import close_old_connections

from battles.services.beacons import collect_rounds
from battles.services.self_play import play_due_turns
from battles.tourneys.services.duels import lapse_stale_duels
from battles.tourneys.services.playing import play_due_rounds
from ledgers.services import clock
from warroom.celery import app
from warroom.discord.interactions.deferring import finish_abandoned
from warroom.discord.news.telling import tell
from warroom.notices import mail


@app.task(name="warroom.home.tasks.sweep", ignore_result=True)
def sweep() -> None:
    """The beat only says "look now". What is due is in the database."""
    close_old_connections()
    clock.sweep()
    play_due_turns()
    lapse_stale_duels()
    play_due_rounds()


@app.task(name="warroom.home.tasks.beacon", ignore_result=True)
def beacon() -> None:
    close_old_connections()
    collect_rounds()


@app.task(name="warroom.home.tasks.deliver", ignore_result=True)
def deliver() -> None:
    """Apart from the sweep, so that a fault in one cannot stop the other."""
    close_old_connections()
    finish_abandoned()
    tell()
    mail.send_due()
