from typing import Any, cast

from django import forms

from battles.games.azgh_raban.actions.base import MAX_GUEST_NAME, TABLE, SplitAction, TableAction
from battles.games.azgh_raban.actions.challenges import TavernAction
from battles.games.azgh_raban.fields import OfOnePlayer, RollField, SplitField
from battles.games.azgh_raban.rules.splits import written
from battles.games.azgh_raban.services import elsewhere, mending
from warroom.web.actions import Done
from warroom.web.fields import Name, Seen

_SEATS = ("first", "second")


class Players(forms.Form):
    first = Name(label="The first player", max_length=MAX_GUEST_NAME)
    first_is_dwarf = forms.BooleanField(label="The first is a dwarf", required=False)
    second = Name(label="The second player", max_length=MAX_GUEST_NAME)
    second_is_dwarf = forms.BooleanField(label="The second is a dwarf", required=False)

    def players(self) -> list[tuple[str, bool]]:
        return [(self.cleaned_data[it], self.cleaned_data[f"{it}_is_dwarf"]) for it in _SEATS]


class JudgeElsewhere(TavernAction, Players):
    """For a game in another world's chat. You type what the players whisper and roll, and copy
    each announcement. They need no accounts, and the names that you brand are remembered."""

    route = "tavern/judge/"
    heading = "Judge a game played elsewhere"
    button = "Call for tactics"

    def perform(self, data: dict[str, Any]) -> Done:
        return Done.at(elsewhere.judge_elsewhere(actor=self.actor, players=self.players()), "")


class TypingAction(TableAction):
    def permit(self) -> None:
        elsewhere.require_typist(self.actor, self.subject)

    def name_fields(self, what: str) -> None:
        pair = self.subject.pair
        for name, seat in zip(_SEATS, pair, strict=True):
            self.fields[name].label = f"{seat}'s {what}"
            cast(OfOnePlayer, self.fields[name]).names = seat.name, pair[1 - seat.number].name


class MendPlayers(TypingAction, Players):
    """For a slip in a name. This game, or all of the player's in a tournament, goes on the record
    of the name that you give."""

    route = TABLE + "players/"
    heading = "Mend the names"

    def prepare(self) -> None:
        for name, seat in zip(_SEATS, self.subject.pair, strict=True):
            self.initial |= {name: seat.name, f"{name}_is_dwarf": seat.is_dwarf}

    def perform(self, data: dict[str, Any]) -> Done:
        mending.mend_players(actor=self.actor, table=self.subject, players=self.players())
        return self.done("The names are saved.")


class TypeSplits(TypingAction, SplitAction):
    """Paste each whisper as it came."""

    route = TABLE + "splits/"
    heading = "The whispered splits"
    button = "Save the splits"

    first = SplitField()
    second = SplitField()

    def prepare(self) -> None:
        self.name_fields("split")
        for name, seat in zip(_SEATS, self.subject.pair, strict=True):
            self.initial.setdefault(name, written(seat.pools or []))

    def seal(self, data: dict[str, Any]) -> str:
        splits = [data["first"], data["second"]]
        return " ".join(elsewhere.type_splits(actor=self.actor, table=self.subject, splits=splits))


class TypeRolls(TypingAction):
    """Each player's first roll after the call: the number, or the whole line from the chat."""

    route = TABLE + "rolls/"
    heading = "The rolls"
    button = "Announce the round"

    round = Seen()
    first = RollField()
    second = RollField()

    def prepare(self) -> None:
        self.initial["round"] = self.subject.round
        self.name_fields("roll")

    def perform(self, data: dict[str, Any]) -> Done:
        rolls = [data["first"], data["second"]]
        elsewhere.type_rolls(
            actor=self.actor, table=self.subject, round_number=data["round"], rolls=rolls
        )
        return self.done()


class TakeBackRound(TypingAction):
    """For a slip of the hand. It undoes the last round, or the refusal or forfeit after it.
    Pools that were announced are known, and so are both splits a day after the game ended."""

    route = TABLE + "take-back/"
    heading = "Take back what you last typed?"
    button = "Take it back"

    revision = Seen()

    def prepare(self) -> None:
        self.initial["revision"] = self.subject.revision

    def perform(self, data: dict[str, Any]) -> Done:
        elsewhere.take_back(actor=self.actor, table=self.subject, **data)
        return self.done("It is taken back.")
