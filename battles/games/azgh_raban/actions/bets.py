from typing import Any

from django.urls import reverse

from battles.games.azgh_raban.actions.base import TABLE, SeatField, TableAction, offer_seats
from battles.games.azgh_raban.models import Bet
from battles.games.azgh_raban.models.patrons import FIRST_PURSE
from battles.games.azgh_raban.selectors.records import coins_of
from battles.games.azgh_raban.services import bets, patrons
from battles.games.azgh_raban.views.tables import page_about
from warroom.accounts.models import Member
from warroom.web.actions import Action, Done, StaffAction
from warroom.web.fields import Number, Reason


class OfferBet(TableAction):
    """Your stake is held at once. It comes back if nobody takes the bet before the first round."""

    route = TABLE + "bet/"
    heading = "Bet on {subject}"
    button = "Offer the bet"

    backs = SeatField(label="Who wins?")
    stake = Number(min_value=1, label="Coins", error_messages={"min_value": bets.LEAST_STAKE})

    def permit(self) -> None:
        bets.require_may_bet(self.actor, self.subject)

    def prepare(self) -> None:
        offer_seats(self.fields["backs"], self.subject)

    def perform(self, data: dict[str, Any]) -> Done:
        bet = bets.offer_bet(actor=self.actor, table=self.subject, **data)
        return Done.at(bet, "Your stake is held until someone takes the bet.")


class BetAction(Action[Bet]):
    model = Bet
    stale_page = page_about


class TakeBet(BetAction):
    """You back the other player, at even money."""

    route = "tavern/bets/<int:pk>/take/"
    heading = "Take {subject}?"
    button = "Take the bet"

    def permit(self) -> None:
        bets.require_may_bet(self.actor, self.subject.table)

    def perform(self, data: dict[str, Any]) -> Done:
        bets.take_bet(actor=self.actor, bet=self.subject)
        return Done.at(self.subject, "The bet is on.")


class WithdrawBet(BetAction):
    """Until someone takes it."""

    route = "tavern/bets/<int:pk>/withdraw/"
    heading = "Withdraw {subject}?"
    button = "Withdraw"

    def permit(self) -> None:
        bets.require_maker(self.actor, self.subject)

    def perform(self, data: dict[str, Any]) -> Done:
        bets.withdraw_bet(actor=self.actor, bet=self.subject)
        return Done.at(self.subject, "Your stake is back in your purse.")


class RefillPurse(StaffAction[Member]):
    """Play coin, for side bets in the tavern."""

    route = "members/<str:username>/purse/"
    model = Member
    heading = "Refill {subject}'s purse"
    button = "Refill"

    coins = Number(min_value=1, label="Coins to add", initial=FIRST_PURSE)
    reason = Reason()

    def prepare(self) -> None:
        self.fields["coins"].help_text = f"It holds {coins_of(self.subject):,}."

    def back_url(self) -> str:
        return reverse("members")

    def perform(self, data: dict[str, Any]) -> Done:
        patron = patrons.refill_purse(actor=self.actor, member=self.subject, **data)
        return Done.at(patron, "The purse is refilled.")
