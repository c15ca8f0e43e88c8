from typing import Any

from battles.games.azgh_raban.actions.base import TABLE, JudicatorAction, PlayerAction, SplitAction
from battles.games.azgh_raban.fields import SplitField
from battles.games.azgh_raban.rules.splits import written
from battles.games.azgh_raban.services import ritual
from warroom.web.actions import Done
from warroom.web.fields import Seen, phrase_field


class ShareMeal(PlayerAction):
    """No game begins on an empty stomach."""

    route = TABLE + "meal/"
    heading = button = "Share the meal and ale"

    def perform(self, data: dict[str, Any]) -> Done:
        ritual.share_meal(actor=self.actor, table=self.subject)
        return self.done()


class CallForTactics(JudicatorAction):
    """Once both players have eaten."""

    route = TABLE + "tactics/"
    heading = "Call for tactics"
    button = "Share with me your tactics!"

    def perform(self, data: dict[str, Any]) -> Done:
        ritual.call_for_tactics(actor=self.actor, table=self.subject)
        return self.done()


class WhisperSplit(PlayerAction, SplitAction):
    """Split 100 war points into three pools, one for each round. Only the judicator hears it."""

    route = TABLE + "whisper/"
    heading = "Whisper your split"
    button = "Whisper"

    split = SplitField(label="Your split")
    phrase = phrase_field()

    def prepare(self) -> None:
        if seat := self.subject.seat_of(self.actor):
            self.initial.setdefault("split", written(seat.pools or []))

    def seal(self, data: dict[str, Any]) -> str:
        return ritual.whisper(
            actor=self.actor, table=self.subject, split=data["split"], phrase=data["phrase"]
        )

    def sealed_message(self, data: dict[str, Any]) -> str:
        return f"You whisper {written(data['split'])}."


class CallRound(JudicatorAction):
    """The players can roll only after this call. The first one closes the bets."""

    route = TABLE + "call/"
    heading = "Call the round"
    button = "Azgh RABAN!"

    round = Seen()

    def prepare(self) -> None:
        self.initial["round"] = self.subject.round

    def perform(self, data: dict[str, Any]) -> Done:
        ritual.call_round(actor=self.actor, table=self.subject, round_number=data["round"])
        return self.done()


class RollD100(PlayerAction):
    """Once a round, after the judicator's call."""

    route = TABLE + "roll/"
    heading = button = "Roll"

    round = Seen()

    def prepare(self) -> None:
        self.initial["round"] = self.subject.round

    def perform(self, data: dict[str, Any]) -> Done:
        face = ritual.roll(actor=self.actor, table=self.subject, round_number=data["round"])
        return self.done(f"You roll {face}.")


class AnnounceRound(JudicatorAction):
    """Once both players have rolled. It makes the round's pools known."""

    route = TABLE + "announce/"
    heading = button = "Announce the round"

    round = Seen()

    def prepare(self) -> None:
        self.initial["round"] = self.subject.round

    def perform(self, data: dict[str, Any]) -> Done:
        ritual.announce(actor=self.actor, table=self.subject, round_number=data["round"])
        return self.done()


class RefuseThirdRound(PlayerAction):
    """You lose the game and are branded a coward: 50 off each round of your next game under this
    judicator, or of every game that you have left in this tournament."""

    route = TABLE + "refuse/"
    heading = "Take the Coward's way?"
    button = "Refuse the third round"

    def perform(self, data: dict[str, Any]) -> Done:
        ritual.refuse_third_round(actor=self.actor, table=self.subject)
        return self.done()


class ForfeitRaban(PlayerAction):
    """Your opponent wins the game, and the bets are paid. It brands nobody."""

    route = TABLE + "forfeit/"
    heading = "Forfeit the game?"
    button = "Forfeit"

    def perform(self, data: dict[str, Any]) -> Done:
        ritual.forfeit(actor=self.actor, table=self.subject)
        return self.done()
