"""Sigils and portraits."""

from collections.abc import Callable
from typing import Any

from django.urls import reverse

from ledgers.actions.base import HolderAction
from ledgers.heraldry import outline_points
from ledgers.models import Character, House
from ledgers.selectors.forces import listed_characters
from ledgers.services import arms, likenesses
from warroom.accounts.viewer import Viewer
from warroom.core.words import counted
from warroom.pictures import encoding
from warroom.pictures.fields import picture_field
from warroom.web.actions import Action, Done, PlannedAction, StaffAction

_SIGIL_SIZE = 200, 250


class UploadSigil(HolderAction, PlannedAction[House]):
    """It is shown on the House's shield, in place of its device. Everyone can see it."""

    route = "houses/<slug:slug>/sigil/"
    heading = "The sigil of {subject}"
    button = "Upload it"
    template = "pictures/sigil.html"

    picture = picture_field(
        "One with a clear background stands on the shield's colour. Any other is cut to its shape."
    )

    def plan(self, data: dict[str, Any]) -> Callable[[], Done]:
        picture = encoding.cut_out(data["picture"].read(), _SIGIL_SIZE, outline_points())

        def save() -> Done:
            likenesses.set_sigil(actor=self.actor, house=self.subject, picture=picture)
            return Done.at(self.subject, "The sigil is on the shield.")

        return save


class RemoveSigil(HolderAction):
    """The shield shows its device again."""

    route = "houses/<slug:slug>/sigil/remove/"
    heading = "Remove the sigil of {subject}?"
    button = "Remove it"

    def perform(self, data: dict[str, Any]) -> Done:
        likenesses.set_sigil(actor=self.actor, house=self.subject, picture=None)
        return Done.at(self.subject, "The sigil is removed.")


class RecolourShields(StaffAction[None]):
    """Each House that still has the old red and gold gets colours of its own. Its device stays."""

    route = "shields/recolour/"
    heading = "Give the red and gold shields their own colours?"
    button = "Give them colours"

    def back_url(self) -> str:
        return reverse("houses")

    def perform(self, data: dict[str, Any]) -> Done:
        count = arms.recolour_shields(actor=self.actor)
        return Done(f"New colours went to {counted(count, 'shield')}.", self.back_url())


class PortraitAction(Action[Character]):
    model = Character

    def is_visible(self) -> bool:
        return listed_characters(Viewer(self.actor)).contains(self.subject)

    def permit(self) -> None:
        likenesses.require_may_portray(self.actor, self.subject)


class UploadPortrait(PortraitAction, PlannedAction[Character]):
    """Whoever can see the character sees it. A mystery knight's mask hides it too."""

    route = "characters/<int:pk>/portrait/"
    heading = "The portrait of {subject}"
    button = "Upload it"
    template = "pictures/portrait.html"

    picture = picture_field("Lists show a square from near its top.")

    def plan(self, data: dict[str, Any]) -> Callable[[], Done]:
        picture = encoding.portrait(data["picture"].read())

        def save() -> Done:
            likenesses.set_portrait(actor=self.actor, character=self.subject, picture=picture)
            return Done.at(self.subject, "The portrait is saved.")

        return save


class RemovePortrait(PortraitAction):
    route = "characters/<int:pk>/portrait/remove/"
    heading = "Remove the portrait of {subject}?"
    button = "Remove it"

    def perform(self, data: dict[str, Any]) -> Done:
        likenesses.set_portrait(actor=self.actor, character=self.subject, picture=None)
        return Done.at(self.subject, "The portrait is removed.")
