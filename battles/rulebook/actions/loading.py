from collections.abc import Mapping
from typing import Any, ClassVar

from django import forms

from battles.rulebook.actions.base import RulesChange
from battles.rulebook.files import MAX_KILOBYTES, SHIPPED, RulesFile, read_rules, shipped_rules
from warroom.core.errors import Refusal
from warroom.web.fields import Structured


class FileText(Structured):
    """Left as text, so that it is parsed before the lock is taken."""

    schema: ClassVar[dict[str, Any]] = {"type": "object"}
    widget = forms.Textarea({"rows": 5, "spellcheck": "false"})


class LoadHouseRules(RulesChange):
    """A file replaces every setting and bonus, so to keep your bonuses change the settings
    instead. Topics that are open keep their rules."""

    route = "rules/load/"
    heading = "Load house rules"
    button = "Load these rules"
    template = "rulebook/load.html"
    saved = "The house rules are loaded."
    rests_on_the_rules = False
    max_kilobytes = MAX_KILOBYTES

    file = FileText(label="The file's JSON", required=False)
    shipped = forms.ChoiceField(
        label="Or rules that come with Warroom",
        choices=[(it, it) for it in SHIPPED],
        required=False,
    )

    def prepare(self) -> None:
        self.fields["file"].widget.is_expected = True

    def on_offer(self) -> dict[str, RulesFile]:
        return {name: shipped_rules(name) for name in SHIPPED}

    def changes(self, data: dict[str, Any]) -> Mapping[str, object]:
        text = (data["file"] or "").strip()
        if bool(text) == bool(data["shipped"]):
            message = "Give a file, or choose rules that come with Warroom: one of the two."
            raise Refusal("invalid", message, field="file")
        try:
            rules = (read_rules(text) if text else shipped_rules(data["shipped"])).rules
        except Refusal as refusal:
            raise Refusal(refusal.code, refusal.message, field="file") from None
        return dict(rules) | {"bonuses": [self.realm.adopt(it) for it in rules.bonuses]}
