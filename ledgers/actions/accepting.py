"""Accepting marches without a form for each."""

from typing import Any

from django import forms
from django.db.models import Q
from django.urls import reverse

from ledgers.models import Movement
from ledgers.selectors.movements import waiting_movements
from ledgers.services import accepting
from warroom.core.words import counted
from warroom.web.actions import Done, StaffAction
from warroom.web.fields import PickMany
from warroom.world.models import World

MAX_AT_ONCE, LISTED_AT_FIRST = 200, 20


class PickMovements(PickMany[Movement]):
    def clean(self, value: Any) -> Any:
        if len(value or ()) > MAX_AT_ONCE:
            raise forms.ValidationError(f"Accept at most {MAX_AT_ONCE} at once.")
        return super().clean(value)


class AcceptMovements(StaffAction[None]):
    """Each sets out now, with its route's days. They are accepted together or not at all."""

    route = "movements/accept/"
    heading = "Accept marches"
    button = "Accept those ticked"
    template = "ledgers/accept_movements.html"

    # The page ticks them all, but not through `initial`: a script must name those that it means.
    movements = PickMovements(
        Movement.objects.all(),
        required=True,
        error_messages={"required": "Choose at least one movement."},
    )

    def waiting(self) -> dict[str, Any]:
        """For the page: the oldest that wait, by whether they can be ticked."""
        rows = waiting_movements().select_related("force__house", "origin", "destination")
        follows_the_roads = Q(route_days__lte=Movement.MAX_DAYS)
        most = MAX_AT_ONCE if self.is_bound or "all" in self.initial else LISTED_AT_FIRST
        routed, unrouted = rows.filter(follows_the_roads), rows.exclude(follows_the_roads)
        more, more_unrouted = routed[most:].count(), unrouted[most:].count()
        sent = self["movements"].data or ()
        return {
            "routed": [(it, not self.is_bound or str(it.pk) in sent) for it in routed[:most]],
            "more": more,
            "unrouted": unrouted[:most],
            "more_unrouted": more_unrouted,
            "can_list_more": most < MAX_AT_ONCE,
        }

    def back_url(self) -> str:
        return reverse("movements")

    def perform(self, data: dict[str, Any]) -> Done:
        accepting.accept_movements(actor=self.actor, **data)
        return Done(f"Accepted {counted(len(data['movements']), 'movement')}.", self.back_url())


class SetMarchAcceptance(StaffAction[None]):
    """The site can accept a march or a voyage as it is asked for, with its route's days.

    One with no mapped route always waits for staff, and so does any that is waiting now.
    """

    route = "movements/settings/"
    heading = "Who accepts marches?"

    accepts_marches = forms.BooleanField(
        label="The site accepts a march that follows the roads", required=False
    )
    except_secret = forms.BooleanField(label="Except a secret march", required=False)
    except_into_others = forms.BooleanField(
        label="Except a march into another House's place",
        help_text="One that ends where another House has a castle or a force.",
        required=False,
    )

    def prepare(self) -> None:
        self.start_from(World.load())

    def back_url(self) -> str:
        return reverse("movements")

    def perform(self, data: dict[str, Any]) -> Done:
        accepting.set_march_acceptance(actor=self.actor, **data)
        who = "The site accepts marches" if data["accepts_marches"] else "Marches wait for staff"
        return Done(f"{who} from now on.", self.back_url())
