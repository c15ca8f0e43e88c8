from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Any

from django import forms
from django.urls import reverse

from battles.rulebook.preview import preview_of
from battles.rulebook.realm import Realm
from warroom.core.house_rules import HouseRules
from warroom.web.actions import Done, PlannedAction, StaffAction
from warroom.web.fields import Line, Reason
from warroom.world import services
from warroom.world.models import World


class RulesChange(PlannedAction[None], StaffAction[None]):
    """A page always asks for the preview first. Whoever does not ask for one saves at once."""

    template = "rulebook/change.html"
    saved = "The house rules are saved."
    # Whether it is worked out from the rules as they were read, and so is wrong if they change.
    rests_on_the_rules = True

    preview = forms.BooleanField(
        label="Only preview it",
        help_text="Answers with what would change, and with three sample battles. Saves nothing.",
        required=False,
        widget=forms.HiddenInput,
    )
    seen = Line(
        help_text="From a preview or `GET rules/`. Nothing is saved if the rules have changed.",
        required=False,
        max_length=64,
        widget=forms.HiddenInput,
    )
    reason = Reason()

    @cached_property
    def before(self) -> HouseRules:
        return World.load().all_rulings

    @cached_property
    def realm(self) -> Realm:
        return Realm.load()

    def changes(self, data: dict[str, Any]) -> Mapping[str, object]:
        """New values, by setting."""
        raise NotImplementedError

    def full_clean(self) -> None:
        is_preview = self.is_bound and self.fields["preview"].to_python(self["preview"].data)
        self.fields["reason"].required = not is_preview
        super().full_clean()
        self.fields["reason"].required = True  # for the form that saves it

    def plan(self, data: dict[str, Any]) -> Callable[[], Done]:
        if not data["preview"]:
            services.require_rules_as_seen(self.before, data["seen"])
        changes = self.changes(data)
        after = services.changed_rules(self.before, changes)
        if data["preview"]:
            preview = preview_of(self.before, after, self.realm)
            return lambda: Done("Nothing is saved yet.", self.back_url(), preview=preview)
        seen = self.before.fingerprint() if self.rests_on_the_rules else data["seen"]
        goods = self.realm.goods

        def save() -> Done:
            services.set_house_rules(
                actor=self.actor, changes=changes, reason=data["reason"], seen=seen, goods=goods
            )
            return Done(self.saved, self.back_url())

        return save

    def previewed_fields(self) -> list[forms.BoundField]:
        """What the form that saves a preview must send again."""
        return [it for it in self if it.name not in RulesChange.base_fields]

    def back_url(self) -> str:
        return reverse("rules")
