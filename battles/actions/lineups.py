"""Staff's forms for opening a topic and changing who is in it."""

from functools import cached_property
from typing import Any

from django import forms
from django.db.models import Q
from django.urls import reverse

from battles.actions.base import ENGAGEMENT, BattleAction
from battles.kinds.table import TOPIC_KINDS, topic_choices
from battles.models import Topic, War
from battles.models.topics import SIDE_CHOICES
from battles.rules.sides import SIDES, Side
from battles.selectors.eligibility import candidates, characters_near, why_cannot_command
from battles.services import lineups
from battles.services.lineups import Lineup
from ledgers.actions.fields import pick_member
from ledgers.models import Character, Force, House, Place
from warroom.accounts.models import Member
from warroom.web.actions import Done, StaffAction, Subject
from warroom.web.fields import Line, Link, Pick, PickMany, Reason, Seen, offer
from warroom.web.paging import id_from

MAX_FAR_FORCES = 200  # for which the form says why they may not fight


def captain_field(side: Side, unnamed: str) -> Pick[Member]:
    return pick_member(label=f"The {side}'s captain", required=False, empty_label=unnamed)


def _with_houses(member: Member) -> str:
    houses = ", ".join(house.name for house in member.houses.all())
    return f"{member} ({houses or ('staff' if member.is_staff else 'borrower')})"


def offer_captains(form: forms.Form, forces: list[Force]) -> None:
    holders = House.holders.through.objects.filter(house__in={it.house_id for it in forces})
    ids = {*holders.values_list("member", flat=True), *(it.lent_to_id for it in forces)} - {None}
    eligible = Member.objects.filter(Q(pk__in=ids) | Q(is_staff=True))
    for side in SIDES:
        offer(form.fields[f"{side}_captain"], eligible.prefetch_related("houses"), _with_houses)


class LineupForm(StaffAction[Subject]):
    template = "battles/lineup.html"

    attackers = PickMany(Force.objects.all(), help_text="Forces, by id.")
    defenders = PickMany(Force.objects.all(), help_text="Forces, by id.")
    attacker_commanders = PickMany(Character.objects.all(), help_text="Characters, by id.")
    defender_commanders = PickMany(Character.objects.all(), help_text="Characters, by id.")
    attacker_captain = captain_field("attacker", "A holder of its largest force")
    defender_captain = captain_field("defender", "A holder of its largest force")
    royal = forms.ChoiceField(
        label="Who fights for the King?", choices=[("", "Neither"), *SIDE_CHOICES], required=False
    )
    typed_dice = forms.BooleanField(
        label="Roll the dice on the forum",
        help_text="Staff type them in. The site then cannot prove them, and the log says so.",
        required=False,
    )

    def where(self) -> tuple[Place | None, Topic | None]:
        raise NotImplementedError

    def take_lineups(self, data: dict[str, Any]) -> dict[Side, Lineup]:
        royal = data.pop("royal")
        return {
            side: Lineup(
                forces=list(data.pop(f"{side}s")),
                commanders=list(data.pop(f"{side}_commanders")),
                captain=data.pop(f"{side}_captain"),
                royal=royal == side,
            )
            for side in SIDES
        }

    @cached_property
    def board(self) -> dict[str, Any]:
        """What the page offers, and what it explains."""
        place, topic = self.where()
        if place is None:
            return {}
        kind = topic.kind if topic else self["kind"].value()
        known = kind if kind in TOPIC_KINDS else Topic.Kind.FIELD
        forces = candidates(place, known, topic, far=MAX_FAR_FORCES)
        offer_captains(self, [it.force for it in forces if not it.why_not])
        ticked = ("attackers", "defenders", "attacker_commanders", "defender_commanders")
        return {
            "place": place,
            "kind": kind,
            "able": [it for it in forces if not it.why_not],
            "barred": [it for it in forces if it.why_not and it.is_near],
            "elsewhere": [it for it in forces if it.why_not and not it.is_near],
            "unlisted": Force.objects.active().count() - len(forces),
            "characters": [(it, why_cannot_command(it, topic)) for it in characters_near(place)],
            **{name: {id_from(str(pk)) for pk in self[name].value() or ()} for name in ticked},
        }


class OpeningForm(LineupForm[Subject]):
    button = "Open the topic"

    kind = forms.ChoiceField(
        choices=topic_choices, initial=Topic.Kind.FIELD.value, widget=forms.RadioSelect
    )
    place = Pick(Place.objects.all())
    title = Line(required=False, max_length=120, help_text="Or name it by the place.")
    thread_url = Link(label="Forum thread")
    is_hidden = forms.BooleanField(label="Hide it from all but those involved", required=False)
    war = Pick(War.objects.all(), required=False)
    follows = Pick(Topic.objects.all(), label="Follows on from, or refights", required=False)

    def prepare(self) -> None:
        offer(self.fields["war"], War.objects.all())
        earlier = Topic.objects.filter(place=self.where()[0], state__in=Topic.OVER)
        offer(self.fields["follows"], earlier.order_by("-id")[:10])

    def where(self) -> tuple[Place | None, Topic | None]:
        return Place.objects.filter(pk=id_from(str(self["place"].value())) or 0).first(), None


class OpenTopic(OpeningForm[None]):
    """Every number comes from the ledgers. Both sides then check the tally before any die."""

    route = "topics/new/"
    heading = "Open a topic"

    def back_url(self) -> str:
        return reverse("topics")

    def perform(self, data: dict[str, Any]) -> Done:
        sides = self.take_lineups(data)
        kind, place = TOPIC_KINDS[data.pop("kind")], data.pop("place")
        topic = kind.open(self.actor, place, sides, **data)
        return Done.at(topic, "The topic is open, and both sides have been told.")


class ChangeLineup(LineupForm[Any], BattleAction):
    """If the tally changes, both sides must confirm it again."""

    route = ENGAGEMENT + "lineup/"
    heading = "Change the line-up"

    version = Seen()
    reason = Reason()

    def where(self) -> tuple[Place | None, Topic | None]:
        return self.topic.place, self.topic

    def prepare(self) -> None:
        super().prepare()
        self.initial["typed_dice"] = self.subject.typed_dice
        for party in self.topic.parties.all():
            commands = self.subject.commands.filter(side=party.side, has_left=False)
            self.initial |= {
                f"{party.side}s": self.topic.forces_on(party.on),
                f"{party.side}_commanders": [command.character for command in commands],
                f"{party.side}_captain": party.captain,
                **({"royal": party.side} if party.royal else {}),
            }

    def perform(self, data: dict[str, Any]) -> Done:
        sides = self.take_lineups(data)
        lineups.change_lineup(actor=self.actor, battle=self.subject, lineups=sides, **data)
        return self.done("The line-up is saved.")
