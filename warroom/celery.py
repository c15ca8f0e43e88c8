import os
from typing import Any

from celery import Celery
from celery.signals import after_task_publish
from django.conf import settings

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "warroom.settings")

app = Celery("warroom")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()


def run_tasks_in_process() -> None:
    """For a process that has no worker to count on, even if it has Redis."""
    app.conf.update(CELERY_TASK_ALWAYS_EAGER=True, CELERY_BROKER_URL="memory://")


@after_task_publish.connect
def _note_task_queued(**signal: Any) -> None:
    """The beat answers no ping, so its health check reads this file's age."""
    (settings.DATA_DIR / "last-queued").touch()
