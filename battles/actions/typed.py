"""Staff's forms for dice that were rolled on the forum."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from battles.actions.base import ENGAGEMENT, BattleAction
from battles.dice.source import COIN
from battles.dice.typed import list_name, read_dice, read_flips
from battles.models import Engagement
from battles.rules.dragons import next_target
from battles.rules.sides import SIDES, enemy_of
from battles.services import assaults, parley, settlement, turns
from warroom.core.errors import Refusal
from warroom.core.words import counted
from warroom.web.actions import Done, StaffAction
from warroom.web.fields import Seen


class Faces(forms.CharField):
    def __init__(self, read: Callable[[str], list[int]] = read_dice, **options: Any) -> None:
        super().__init__(max_length=20_000, **options)
        self.read = read

    def clean(self, value: Any) -> list[int]:
        try:
            return self.read(super().clean(value))
        except Refusal as refusal:
            raise ValidationError(refusal.message, refusal.code) from None


_LIKE = "Like 5, 10, 8 or 3d20 (5, 10, 8) = 23. After a tie, add the dice that were rolled again."


class TypeTurn(StaffAction[Engagement], BattleAction):
    """Type only the dice. The site adds the bonuses."""

    route = ENGAGEMENT + "type-turn/"
    heading = "The dice of turn {subject.next_turn}"
    button = "Play the turn"

    turn = Seen(help_text="The turn that is next.")
    clash_attacker = Faces(help_text=_LIKE)
    clash_defender = Faces(help_text=_LIKE)
    scorpion_attacker = Faces(required=False)
    scorpion_defender = Faces(required=False)

    def prepare(self) -> None:
        super().prepare()
        if not self.subject.nature.has_turns:
            return
        tally, state = self.subject.tally, self.subject.state
        for side in SIDES:
            party, scorpions = self.topic.name_of(side), tally.host(side).scorpions
            self.fields[f"clash_{side}"].label = f"{party}'s dice"
            field = self.fields[f"scorpion_{side}"]
            field.label = f"{party}'s {counted(scorpions, 'scorpion')}"
            field.widget.is_expected = True
            field.help_text = "Each one's dice in turn, for as long as a dragon is left to aim at."
            field.widget.is_empty = (
                not scorpions or next_target(tally, state, enemy_of(side)) is None
            )

    def perform(self, data: dict[str, Any]) -> Done:
        turns.type_turn(actor=self.actor, battle=self.subject, turn=data.pop("turn"), dice=data)
        return self.done()


class TypeDuel(StaffAction[Engagement], BattleAction):
    route = ENGAGEMENT + "type-duel/"
    heading = "The dice of the single combat"
    button = "Fight it"

    duel_attacker = Faces(label="The attacker's champion", help_text=_LIKE)
    duel_defender = Faces(label="The defender's champion", help_text=_LIKE)

    def perform(self, data: dict[str, Any]) -> Done:
        parley.type_duel(actor=self.actor, duel=self.subject, dice=data)
        return self.done()


class TypeCoins(StaffAction[Engagement], BattleAction):
    """Type each commander's flips, like heads, tails, heads or HTH. The battle then settles."""

    route = ENGAGEMENT + "type-coins/"
    heading = "The God's Coin"
    button = "Settle the battle"

    def prepare(self) -> None:
        for _, name in settlement.facing_the_coin(self.subject) if self.subject.state_data else ():
            self.fields[list_name(COIN, name)] = Faces(read_flips, label=name)

    def perform(self, data: dict[str, Any]) -> Done:
        settlement.type_coins(actor=self.actor, battle=self.subject, flips=data)
        return self.done()


class TypeBlow(StaffAction[Engagement], BattleAction):
    """Type only the dice. The site adds the Siege Level and the engines."""

    route = ENGAGEMENT + "type-blow/"
    heading = "{subject.name}: its dice"
    button = "Play it"

    breach_defender = Faces(label="The wall's dice", required=False)
    breach_attacker = Faces(label="The assault's dice", required=False)
    scorpion_attacker = Faces(label="The besiegers' scorpions, each in turn", required=False)
    scorpion_defender = Faces(label="The castle's scorpions, each in turn", required=False)

    def prepare(self) -> None:
        blow = self.subject
        needed = "breach" if blow.wall_data else f"scorpion_{enemy_of(blow.caller)}"
        for name, field in self.fields.items():
            field.widget.is_empty, field.widget.is_expected = not name.startswith(needed), True

    def back_url(self) -> str:
        return self.topic.get_absolute_url()

    def perform(self, data: dict[str, Any]) -> Done:
        assaults.type_blow(actor=self.actor, blow=self.subject, dice=data)
        return self.done(self.subject.outcome)
