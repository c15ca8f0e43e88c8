from typing import Any, cast

from django import forms

from battles.games.azgh_raban.actions.base import MAX_GUEST_NAME, TABLE, RollField, TableAction
from battles.games.azgh_raban.actions.challenges import TavernAction
from battles.games.azgh_raban.fields import SplitField
from battles.games.azgh_raban.services import elsewhere
from warroom.web.actions import Done
from warroom.web.fields import Name, Seen


class JudgeElsewhere(TavernAction):
    """For a game in another world's chat. You type what the players whisper and roll, and copy
    each announcement. They need no accounts, and the names that you brand are remembered."""

    route = "tavern/judge/"
    heading = "Judge a game played elsewhere"
    button = "Call for tactics"

    first = Name(label="The first player", max_length=MAX_GUEST_NAME)
    first_is_dwarf = forms.BooleanField(label="The first is a dwarf", required=False)
    second = Name(label="The second player", max_length=MAX_GUEST_NAME)
    second_is_dwarf = forms.BooleanField(label="The second is a dwarf", required=False)

    def perform(self, data: dict[str, Any]) -> Done:
        players = [(data[it], data[f"{it}_is_dwarf"]) for it in ("first", "second")]
        return Done.at(elsewhere.judge_elsewhere(actor=self.actor, players=players), "")


class TypingAction(TableAction):
    def permit(self) -> None:
        elsewhere.require_typist(self.actor, self.subject)

    def name_fields(self, what: str) -> None:
        for name, seat in zip(("first", "second"), self.subject.pair, strict=True):
            self.fields[name].label = f"{seat}'s {what}"


class TypeSplits(TypingAction):
    """Paste each whisper as it came."""

    route = TABLE + "splits/"
    heading = "The whispered splits"

    first = SplitField()
    second = SplitField()

    def prepare(self) -> None:
        self.name_fields("split")

    def perform(self, data: dict[str, Any]) -> Done:
        splits = [data["first"], data["second"]]
        warnings = elsewhere.type_splits(actor=self.actor, table=self.subject, splits=splits)
        return self.done(" ".join(warnings))


class TypeRolls(TypingAction):
    """Each player's first roll after the call: the number, or the whole line from the chat."""

    route = TABLE + "rolls/"
    heading = "The rolls"
    button = "Announce the round"

    round = Seen()
    first = RollField(max_length=200)
    second = RollField(max_length=200)

    def prepare(self) -> None:
        self.initial["round"] = self.subject.round
        self.name_fields("roll")
        for name, other in zip(("second", "first"), self.subject.pair, strict=True):
            cast(RollField, self.fields[name]).not_by = other.name

    def perform(self, data: dict[str, Any]) -> Done:
        rolls = [data["first"], data["second"]]
        elsewhere.type_rolls(
            actor=self.actor, table=self.subject, round_number=data["round"], rolls=rolls
        )
        return self.done()


class TakeBackRound(TypingAction):
    """For a slip of the hand. It undoes the last round, or the refusal or forfeit after it.
    The page of a finished game has shown both splits to anyone who looked."""

    route = TABLE + "take-back/"
    heading = "Take back what you last typed?"
    button = "Take it back"

    revision = Seen()

    def prepare(self) -> None:
        self.initial["revision"] = self.subject.revision

    def perform(self, data: dict[str, Any]) -> Done:
        elsewhere.take_back(actor=self.actor, table=self.subject, **data)
        return self.done("It is taken back.")
