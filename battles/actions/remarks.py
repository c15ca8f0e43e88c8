from typing import Any

from battles.access import require_voice
from battles.actions.base import TopicAction
from battles.models import Remark, Topic
from battles.rolls.services import rolling
from battles.services import parley
from warroom.web.actions import Done, StaffAction
from warroom.web.fields import Markdown, Reason


class AddPost(TopicAction[Topic]):
    """A line like /roll 2d6 + 3 Scouting is rolled, and its result is set into the post."""

    route = "topics/<int:pk>/posts/new/"
    model = Topic
    heading = "Speak in the parley"
    button = "Post"
    stale_page = None  # the form keeps what was written

    body = Markdown(label="Your words")

    def permit(self) -> None:
        require_voice(self.actor, self.topic)

    def perform(self, data: dict[str, Any]) -> Done:
        post = rolling.add_post(actor=self.actor, topic=self.topic, **data)
        return Done.at(post, "")


class RemovePost(StaffAction[Remark]):
    """Its words are erased for good. The record keeps who wrote it, why it went, and its rolls."""

    route = "posts/<int:pk>/remove/"
    model = Remark
    heading = "Remove {subject}?"
    button = "Remove it"
    template = "battles/remove_post.html"

    reason = Reason()

    def perform(self, data: dict[str, Any]) -> Done:
        parley.remove_post(actor=self.actor, post=self.subject, **data)
        return Done.at(self.subject, "The post is removed.")
