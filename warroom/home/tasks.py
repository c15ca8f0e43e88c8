from django.db import close_old_connections

from battles.publishing.feed import is_public
from ledgers.services import clock
from warroom.celery import app
from warroom.notices import mail, outbox


@app.task(ignore_result=True)
def sweep() -> None:
    """The beat only says "look now". What is due is in the database."""
    close_old_connections()
    clock.sweep()


@app.task(ignore_result=True)
def deliver() -> None:
    """Apart from the sweep, so that a fault in one cannot stop the other."""
    close_old_connections()
    outbox.deliver(is_public)
    mail.send_due()
