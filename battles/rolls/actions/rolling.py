from functools import cached_property
from typing import Any

from django import forms

from battles.rolls.models import OutcomeTable
from battles.rolls.selectors import Record, characters_played_by, series_of
from battles.rolls.services.rolling import make_rolls
from battles.rules.rolls.lines import MAX_LINES
from battles.rules.rolls.notation import MAX_CHARACTERS
from ledgers.models import Character, Skill
from warroom.web.actions import Action, Done
from warroom.web.fields import Pick, offer, phrase_field

_AS_TYPED = {"autocapitalize": "none", "autocomplete": "off", "spellcheck": "false"}


class MakeRoll(Action[None]):
    """Each line is a roll of its own. It is public, numbered, and cannot be taken back."""

    route = "rolls/new/"
    heading = "Roll dice"
    template = "rolls/make.html"

    roll = forms.CharField(
        label="What to roll",
        help_text=f"Dice, and then what they are for. One roll to a line, up to {MAX_LINES}.",
        required=False,  # on a table
        strip=False,  # or a fault would be given the wrong line's number
        max_length=MAX_LINES * (MAX_CHARACTERS + 10),
        widget=forms.Textarea(
            attrs={"rows": 2, "placeholder": "2d20kh1 + 3 Spotting the ambush", **_AS_TYPED}
        ),
    )
    character = Pick(Character.objects.all(), label="As", required=False, empty_label="Yourself")
    skill = Pick(
        Skill.objects.all(),
        label="Adding their skill",
        required=False,
        to_field_name="slug",
        help_text="Their rating, less injuries.",
    )
    table = Pick(
        OutcomeTable.objects.all(),
        label="On a table",
        required=False,
        help_text="Its own dice are rolled, so a line can be just +10 Winter, or a label.",
    )
    phrase = phrase_field()

    def prepare(self) -> None:
        characters = list(characters_played_by(self.actor).only("name"))
        offer(self.fields["character"], characters)
        offer(self.fields["skill"], Skill.objects.all() if characters else [])
        tables = OutcomeTable.objects.only("name", "dice")
        offer(self.fields["table"], tables, lambda it: f"{it} ({it.dice})")
        self.fields["roll"].widget.is_expected = True

    @cached_property
    def record(self) -> Record:
        return Record(series_of(self.actor))

    @property
    def shows_more(self) -> bool:
        chosen = any(self[name].value() for name in ("character", "skill", "table"))
        return chosen or bool(self["phrase"].errors)

    def perform(self, data: dict[str, Any]) -> Done:
        return Done.at(make_rolls(actor=self.actor, **data)[0], "")
