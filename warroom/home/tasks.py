from django.db import close_old_connections

from ledgers.services import clock
from warroom.celery import app


@app.task(ignore_result=True)
def sweep() -> None:
    """The beat only says "look now". What is due is in the database."""
    close_old_connections()
    clock.sweep()
