from dataclasses import astuple, fields
from typing import Any

from django import forms

from battles.access import sides_with_visible_secrets
from battles.actions.base import ENGAGEMENT, BattleAction, CaptainAction
from battles.models import Engagement
from battles.rules.orders import MAX_MORALE
from battles.selectors.pace import Pace
from battles.selectors.waiting import standing_orders
from battles.services import turns
from battles.services.stops import Stops
from warroom.accounts.viewer import Viewer
from warroom.web.actions import Done, StaffAction
from warroom.web.fields import Number, Seen
from warroom.world.models import World


class CaptainsMove(BattleAction, CaptainAction[Engagement]):
    turn = Seen(help_text="The turn that is next.")


class Roll(CaptainsMove):
    """The captains roll in the rules' order. The second roll plays the turn out."""

    route = ENGAGEMENT + "roll/"
    heading = "Roll"
    button = "Roll"

    def perform(self, data: dict[str, Any]) -> Done:
        turns.roll(actor=self.actor, battle=self.subject, **data)
        return self.done()


class PlayTurn(StaffAction[Engagement], BattleAction):
    """Rolls for both sides. Standing orders are obeyed."""

    route = ENGAGEMENT + "play/"
    heading = "Play for both sides"
    button = "Play"

    turn = Seen(help_text="The turn that is next.")
    to_the_end = forms.BooleanField(label="Play every turn, to the end", required=False)

    def perform(self, data: dict[str, Any]) -> Done:
        turns.play_turns(actor=self.actor, battle=self.subject, **data)
        return self.done()


class Surrender(CaptainsMove):
    """The enemy wins. Every man and character on your side, allies too, becomes a captive."""

    route = ENGAGEMENT + "surrender/"
    heading = "Surrender?"
    button = "Surrender"

    def perform(self, data: dict[str, Any]) -> Done:
        turns.leave_field(actor=self.actor, battle=self.subject, how="surrender", **data)
        return self.done()


class Retreat(CaptainsMove):
    """The enemy wins, and your side loses no more men."""

    route = ENGAGEMENT + "retreat/"
    heading = "Retreat?"
    button = "Retreat"
    template = "battles/retreat.html"

    def page_heading(self) -> str:
        return "Break off?" if self.subject.nature.is_skirmish else self.heading

    def perform(self, data: dict[str, Any]) -> Done:
        turns.leave_field(actor=self.actor, battle=self.subject, how="retreat", **data)
        return self.done()


class StandingOrder(CaptainsMove):
    """It is checked after each turn, so that you need not be here. The enemy cannot see it."""

    route = ENGAGEMENT + "standing-order/"
    heading = "Standing order"
    button = "Seal the order"

    retreat_at = Number(
        label="Retreat at or below", min_value=0, required=False, help_text="Empty lifts the order."
    )
    retreat_at_morale = Number(
        label="Retreat at this morale, or less",
        min_value=0,
        max_value=MAX_MORALE,
        required=False,
        help_text="Leaving before your morale reaches 0 spares you a rout.",
    )
    ask_at = Number(
        label="Stop and ask me at or below",
        min_value=0,
        required=False,
        help_text="Men, or ships at sea. The battle waits for you until the deadline.",
    )
    ask_at_chance = Number(
        label="Stop and ask me at this chance of winning, or less",
        min_value=0,
        max_value=99,
        required=False,
        help_text="In percent, such as 25.",
    )
    ask_if_dragon_falls = forms.BooleanField(
        label="Stop and ask me when a dragon falls, on either side", required=False
    )

    def prepare(self) -> None:
        super().prepare()
        if self.subject.nature.is_skirmish:
            self.fields["retreat_at"].label = "Break off at or below"
            self.fields["retreat_at_morale"].label = "Break off at this morale, or less"
        if self.subject.rules.has_morale:
            self.fields["retreat_at"].help_text = "Men, or ships at sea. Empty lifts the order."
        else:
            self.fields["retreat_at_morale"].widget = forms.HiddenInput()
        side = self.initial.get("side")
        if side in sides_with_visible_secrets(Viewer(self.actor), self.topic):
            orders = standing_orders(self.subject)
            self.initial["retreat_at"] = orders.get(side)
            self.initial["retreat_at_morale"] = orders.at_morale.get(side)
            given = Pace(self.subject).of[side]
            self.initial |= {it.name: getattr(given, it.name) for it in fields(Stops)}
        if not World.load().shows_odds:
            self.initial.pop("ask_at_chance", None)
            self.fields["ask_at_chance"].widget = forms.HiddenInput()

    def perform(self, data: dict[str, Any]) -> Done:
        data["retreat_at"] = data["retreat_at"] or None
        data["retreat_at_morale"] = data["retreat_at_morale"] or None
        stops = Stops(**{it.name: data.pop(it.name) for it in fields(Stops)})
        turns.set_standing_order(actor=self.actor, battle=self.subject, stops=stops, **data)
        is_given = data["retreat_at"] or data["retreat_at_morale"] or any(astuple(stops))
        return self.done("The order is sealed." if is_given else "The order is lifted.")
