from typing import Any

from django.db.models import Q
from django.urls import reverse

from battles.models import Topic, War
from battles.services import wars
from ledgers.models import House
from warroom.web.actions import Done, StaffAction, Subject
from warroom.web.fields import Markdown, Name, PickMany, offer


class WarForm(StaffAction[Subject]):
    name = Name()
    story = Markdown(label="What it is about", required=False)
    first_camp = Name(label="One camp's name")
    first_houses = PickMany(House.objects.all(), to_field_name="slug", label="Its Houses")
    second_camp = Name(label="The other camp's name")
    second_houses = PickMany(House.objects.all(), to_field_name="slug", label="Its Houses")
    topics = PickMany(Topic.objects.all(), help_text="A new topic can name its war as it opens.")


class AddWar(WarForm[None]):
    route = "wars/new/"
    heading = "Record a war"

    def prepare(self) -> None:
        offer(self.fields["topics"], Topic.objects.filter(war=None).order_by("-id")[:100])

    def back_url(self) -> str:
        return reverse("topics")

    def perform(self, data: dict[str, Any]) -> Done:
        return Done.at(wars.save_war(actor=self.actor, **data), "The war has its page.")


class EditWar(WarForm[War]):
    route = "wars/<int:pk>/edit/"
    model = War
    heading = "Edit {subject}"

    def prepare(self) -> None:
        war = self.subject
        self.start_from(war)
        for name in ("first_houses", "second_houses", "topics"):
            self.initial[name] = list(getattr(war, name).all())
        recent = list(
            Topic.objects.filter(war=None).order_by("-id").values_list("pk", flat=True)[:100]
        )
        offer(self.fields["topics"], Topic.objects.filter(Q(war=war) | Q(pk__in=recent)))

    def perform(self, data: dict[str, Any]) -> Done:
        return Done.at(wars.save_war(actor=self.actor, war=self.subject, **data), "Saved.")
