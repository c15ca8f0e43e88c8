"""What the forms of a topic share."""

from collections.abc import Callable, Sequence
from typing import Any, ClassVar

from django import forms

from battles.access import require_captain, sides_captained, sides_held, visible_topics
from battles.models import Engagement, Topic
from battles.models.topics import SIDE_CHOICES
from battles.rules.sides import Side
from battles.views.topics import page_about
from warroom.accounts.viewer import Viewer
from warroom.web.actions import Action, Done, Subject

ENGAGEMENT = "topics/<int:topic>/engagements/<int:number>/"


def side_field() -> forms.ChoiceField:
    return forms.ChoiceField(label="For", choices=SIDE_CHOICES, widget=forms.RadioSelect)


class TopicAction(Action[Subject]):
    """A stale one shows the topic as it now stands."""

    stale_page: ClassVar[Callable[..., Any] | None] = staticmethod(page_about)

    @property
    def topic(self) -> Topic:
        subject: Any = self.subject
        found: Topic = subject if isinstance(subject, Topic) else subject.topic
        return found

    def is_visible(self) -> bool:
        return visible_topics(Viewer(self.actor)).filter(pk=self.topic.pk).exists()

    def done(self, message: str = "") -> Done:
        return Done(message, self.back_url())

    def offer_sides(self, sides: Sequence[Side]) -> None:
        """The member's own side is chosen already."""
        field = self.fields["side"]
        field.widget.choices = [(side, f"{self.topic.name_of(side)} ({side})") for side in sides]
        if len(own := sides if len(sides) == 1 else sides_held(self.actor, self.topic)) == 1:
            self.initial.setdefault("side", own[0])


class CaptainAction(TopicAction[Subject]):
    side = side_field()

    def permit(self) -> None:
        require_captain(self.actor, self.topic)

    def prepare(self) -> None:
        self.offer_sides(sides_captained(Viewer(self.actor), self.topic))


class BattleAction(TopicAction[Engagement]):
    """Fills in the turn or the tally's version that the page shows."""

    model = Engagement

    def prepare(self) -> None:
        super().prepare()
        drawn = self.subject.tallies.last()
        self.initial.setdefault("turn", self.subject.next_turn)
        self.initial.setdefault("version", drawn.version if drawn else 0)
