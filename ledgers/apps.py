from typing import Any

from django.apps import AppConfig, apps
from django.db.models.signals import post_migrate

_STANDARD_GOODS: dict[str, dict[str, object]] = {
    "scorpions": {"name": "Scorpions", "use": "scorpion"},
    "ballistas": {"name": "Ballistas", "use": "scorpion"},
    "engines": {"name": "Siege engines", "use": "engine", "bonus": 3},
    "food": {"name": "Food"},
    "gold": {"name": "Gold"},
}


class LedgersConfig(AppConfig):
    name = "ledgers"

    def ready(self) -> None:
        from ledgers import access, models
        from ledgers.selectors.forces import listed_characters
        from warroom.web.visible import SECRET_KINDS

        SECRET_KINDS[models.Force] = access.visible_forces
        SECRET_KINDS[models.Castle] = access.visible_castles
        SECRET_KINDS[models.Dragon] = access.visible_dragons
        SECRET_KINDS[models.Character] = listed_characters
        post_migrate.connect(self._create_standard_goods, sender=self)
        post_migrate.connect(self._create_standard_skills, sender=self)

    def _create_standard_goods(self, **signal: Any) -> None:
        for slug, good in _STANDARD_GOODS.items():
            self.get_model("Good")._default_manager.get_or_create(slug=slug, defaults=good)

    def _create_standard_skills(self, **signal: Any) -> None:
        from ledgers.models.skills import STANDARD_SKILLS, Skill

        # A database that is migrated only part of the way may have no table for them.
        if "skill" in signal.get("apps", apps).all_models["ledgers"]:
            for slug, name in STANDARD_SKILLS.items():
                Skill.objects.get_or_create(slug=slug, defaults={"name": name})
