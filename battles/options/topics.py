"""What staff may do to a topic of any kind."""

from battles.models import Topic
from warroom.accounts.viewer import Viewer
from warroom.core.options import Option


def editing(topic: Topic) -> Option:
    return Option("Captains and details", "edit-topic", (topic.pk,))


def voiding(topic: Topic) -> Option:
    is_void = topic.state == Topic.State.VOID
    bar = f"{topic} is already void." if is_void else ""
    return Option("Void the topic", "void-topic", (topic.pk,), is_dangerous=True, why_not=bar)


def sequels(viewer: Viewer, topic: Topic) -> list[Option]:
    if not (viewer.is_staff and topic.is_over) or topic.is_siege:
        return []
    is_void = topic.state == Topic.State.VOID
    label = "Refight it" if is_void else "A third army attacks the survivors"
    data = {"place": topic.place_id, "kind": topic.kind, "follows": topic.pk}
    return [Option(label, "open-topic", data=data)]
