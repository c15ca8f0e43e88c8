from collections.abc import Callable
from typing import Any

from django import forms
from django.urls import reverse

from battles.games.beer_cart import services
from battles.games.beer_cart.fields import OrdersField
from battles.games.beer_cart.models import Match
from battles.games.beer_cart.moves import Move
from battles.games.beer_cart.page.scene import Scene
from battles.games.beer_cart.views import page_about
from ledgers.actions.fields import pick_member
from warroom.accounts.models import Member
from warroom.web.actions import Done, PlannedAction
from warroom.web.fields import Line, Seen, offer, phrase_field

MATCH = "beer-cart/games/<int:pk>/"


def committing(move: Move, message: str = "") -> Callable[[], Done]:
    return lambda: Done.at(move.commit(), message)


def arranges_field() -> forms.BooleanField:
    return forms.BooleanField(
        label="Arrange my own deployment", help_text="Or take the standard one.", required=False
    )


class StartBeerCart(PlannedAction[None]):
    """You are Red. For two people at one screen, choose yourself as the opponent."""

    route = "beer-cart/new/"
    heading = "A game of Capture the Beer Cart"
    button = "Start"

    opponent = pick_member(required=False, empty_label="The computer")
    stake = Line(max_length=100, required=False, help_text="By tradition, a six-pack.")
    arranges = arranges_field()
    mild_umpires = forms.BooleanField(
        help_text="They break a unit where they would have declared it dead.", required=False
    )
    runes = forms.BooleanField(
        label="Painted runes", help_text="A thane's works if the enemy honours it.", required=False
    )
    is_lesson = forms.BooleanField(
        label="A guided game", help_text="A short one against the computer.", required=False
    )
    phrase = phrase_field()

    def prepare(self) -> None:
        others = Member.objects.filter(is_active=True).exclude(pk=self.actor.pk)
        offer(self.fields["opponent"], [self.actor, *others], self._label)

    def _label(self, member: Member) -> str:
        return "A friend at this screen" if member == self.actor else member.username

    def back_url(self) -> str:
        return reverse("cart-lobby")

    def plan(self, data: dict[str, Any]) -> Callable[[], Done]:
        return committing(services.start_match.plan(actor=self.actor, **data))


class MatchAction(PlannedAction[Match]):
    model = Match
    stale_page = page_about

    def permit(self) -> None:
        services.require_plays(self.actor, self.subject)


class AcceptBeerCart(MatchAction):
    """You are Blue. A roll-off decides who deploys and moves first."""

    route = MATCH + "accept/"
    heading = "Accept the challenge"
    button = "Accept"

    arranges = arranges_field()
    phrase = phrase_field()

    def plan(self, data: dict[str, Any]) -> Callable[[], Done]:
        return committing(services.accept.plan(actor=self.actor, match=self.subject, **data))


class DeclineBeerCart(MatchAction):
    """Either player can, until it is accepted."""

    route = MATCH + "decline/"
    heading = "Call off the challenge?"
    button = "Call it off"

    def plan(self, data: dict[str, Any]) -> Callable[[], Done]:
        return committing(
            services.decline.plan(actor=self.actor, match=self.subject), "The challenge is off."
        )


class GiveOrders(MatchAction):
    """All the orders for the open step. A unit that has none holds. If any is illegal, none is
    carried out."""

    route = MATCH + "orders/"
    heading = "{subject}"
    template = "beer_cart/orders.html"

    step = Seen()
    orders = OrdersField(required=False)
    by_computer = forms.BooleanField(label="Let the computer answer instead", required=False)

    @property
    def scene(self) -> Scene:
        typed = self["orders"].data if self.is_bound else None
        is_usable = isinstance(typed, list) and all(isinstance(it, dict) for it in typed)
        return Scene(self.subject, self.actor, typed=typed if is_usable else None)

    def clean(self) -> None:
        if self.cleaned_data.get("by_computer"):
            self.errors.pop("orders", None)

    def plan(self, data: dict[str, Any]) -> Callable[[], Done]:
        orders = None if data["by_computer"] else data["orders"]
        move = services.give_orders.plan(
            actor=self.actor, match=self.subject, step=data["step"], orders=orders
        )
        return lambda: Done("", self.back_url() + "#match", move.commit().pk)


class LeaveChoices(MatchAction):
    """The umpires' victims and the enemy's runes. It saves waiting in a slow game."""

    route = MATCH + "choices/"
    heading = "Who makes your small choices?"

    leaves_choices = forms.BooleanField(label="Leave them to the computer", required=False)

    def prepare(self) -> None:
        self.start_from(self.subject.armies_of(self.actor)[0])

    def plan(self, data: dict[str, Any]) -> Callable[[], Done]:
        return committing(
            services.leave_choices.plan(actor=self.actor, match=self.subject, **data), "Saved."
        )


class ConcedeBeerCart(MatchAction):
    """Your opponent wins. At a shared screen, the side that is to move concedes."""

    route = MATCH + "concede/"
    heading = "Concede the game?"
    button = "Concede"

    def plan(self, data: dict[str, Any]) -> Callable[[], Done]:
        return committing(services.concede.plan(actor=self.actor, match=self.subject))


class ClaimBeerCart(MatchAction):
    """Once your opponent has missed the deadline."""

    route = MATCH + "claim/"
    heading = button = "Claim the win"

    def plan(self, data: dict[str, Any]) -> Callable[[], Done]:
        return committing(services.claim_win.plan(actor=self.actor, match=self.subject))


class LetComputerTakeOver(MatchAction):
    """Once your opponent has missed the deadline, the computer plays their army to the end."""

    route = MATCH + "take-over/"
    heading = button = "Have the computer take over"

    def plan(self, data: dict[str, Any]) -> Callable[[], Done]:
        return committing(
            services.let_computer_take_over.plan(actor=self.actor, match=self.subject),
            "The computer has taken over.",
        )
