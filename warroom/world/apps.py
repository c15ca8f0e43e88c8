from typing import Any

from django.apps import AppConfig
from django.db.backends.signals import connection_created
from django.db.models.signals import post_migrate

from warroom.world.queueing import wait_alertly


class WorldConfig(AppConfig):
    name = "warroom.world"

    def ready(self) -> None:
        post_migrate.connect(self._create_the_world, sender=self)
        connection_created.connect(wait_alertly)
        connection_created.connect(_compile_no_query)

    def _create_the_world(self, **signal: Any) -> None:
        self.get_model("World")._default_manager.get_or_create(pk=1)


def _compile_no_query(connection: Any, **signal: Any) -> None:
    """PostgreSQL overrates the access rules, and then takes longer to compile than to run them."""
    if connection.vendor == "postgresql":
        connection.connection.execute("SET jit = off")
