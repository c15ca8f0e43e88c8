from typing import Any

from django.apps import AppConfig
from django.db.models.signals import post_migrate


class WorldConfig(AppConfig):
    name = "warroom.world"

    def ready(self) -> None:
        post_migrate.connect(self._create_the_world, sender=self)

    def _create_the_world(self, **signal: Any) -> None:
        self.get_model("World")._default_manager.get_or_create(pk=1)
