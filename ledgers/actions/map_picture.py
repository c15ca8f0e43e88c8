from collections.abc import Callable
from typing import Any

from django import forms
from django.urls import reverse

from ledgers.models import Map, Place
from ledgers.services import map_picture
from ledgers.services.map_picture import Keep
from warroom.core.words import counted
from warroom.pictures.decoding import MAP_LIMITS
from warroom.pictures.encoding import tiled
from warroom.pictures.fields import picture_field
from warroom.web.actions import Done, PlannedAction, StaffAction


class UploadMapPicture(StaffAction[None], PlannedAction[None]):
    """The map is drawn on your picture. A very large one takes up to a minute to prepare."""

    route = "realm/picture/"
    heading = "The map's picture"
    button = "Upload it"
    template = "pictures/map.html"

    picture = picture_field(limits=MAP_LIMITS)
    keep = forms.ChoiceField(
        label="The places that are already on the map",
        choices=Keep.choices,
        required=False,
        widget=forms.RadioSelect,
    )

    def prepare(self) -> None:
        self.chart = Map.load()
        may_guess = map_picture.is_framed_by_a_sheet(self.chart)
        self.initial["keep"] = Keep.GUESS if may_guess else Keep.SPOTS
        widget = self.fields["keep"].widget
        widget.choices = [it for it in Keep.choices if may_guess or it[0] != Keep.GUESS]
        widget.is_empty = not map_picture.placed().exists()

    def back_url(self) -> str:
        return reverse("edit-map")

    def plan(self, data: dict[str, Any]) -> Callable[[], Done]:
        picture, keep = tiled(data["picture"].read()), data["keep"] or self.initial["keep"]

        def save() -> Done:
            message = f"The map has its picture, of {picture.width:,} × {picture.height:,} pixels."
            if map_picture.set_map_picture(actor=self.actor, picture=picture, keep=keep):
                message += " The places kept their X and Y."
            if waiting := Place.objects.count() - map_picture.placed().count():
                message += f" Next, put down {counted(waiting, 'place')}."
            return Done(message, self.back_url())

        return save


class RemoveMapPicture(StaffAction[None]):
    """The site draws the land again. The places stay where they are."""

    route = "realm/picture/remove/"
    heading = "Remove the map's picture?"
    button = "Remove it"

    def back_url(self) -> str:
        return reverse("edit-map")

    def perform(self, data: dict[str, Any]) -> Done:
        map_picture.remove_map_picture(actor=self.actor)
        return Done("The picture is removed.", self.back_url())
