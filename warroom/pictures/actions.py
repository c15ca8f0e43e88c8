from collections.abc import Callable
from typing import Any

from warroom.pictures import encoding, services
from warroom.pictures.fields import picture_field
from warroom.web.actions import Done, PlannedAction, StaffAction


class UploadBanner(StaffAction[None], PlannedAction[None]):
    """It stands at the top of the home page."""

    route = "world/banner/"
    heading = "The site's banner"
    button = "Upload it"
    template = "pictures/banner.html"

    picture = picture_field("A wide one suits best, such as 1,600 × 320.")

    def plan(self, data: dict[str, Any]) -> Callable[[], Done]:
        picture = encoding.banner(data["picture"].read())

        def save() -> Done:
            services.set_banner(actor=self.actor, picture=picture)
            return Done("The banner is up.", self.back_url())

        return save


class RemoveBanner(StaffAction[None]):
    route = "world/banner/remove/"
    heading = "Remove the banner?"
    button = "Remove it"

    def perform(self, data: dict[str, Any]) -> Done:
        services.set_banner(actor=self.actor, picture=None)
        return Done("The banner is removed.", self.back_url())
