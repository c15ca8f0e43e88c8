from collections.abc import Mapping
from typing import Any
from urllib.parse import urlencode

from django.urls import reverse

MAX_ODDS_TRIES = 30  # after which each page asks for the odds itself


def poll_url(context: Mapping[str, Any]) -> str:
    """Where a topic's page asks for news. It says what the page already shows."""
    topic, tries = context["topic"], context.get("odds_tries")
    # News that came without its odds leaves the page at no revision, so that more follows.
    query = {"tries": tries} if tries else {"revision": topic.revision}
    if battle := context.get("battle"):
        phase = context.get("phase", "")
        query |= {"engagement": battle.number, "phase": phase, "after": battle.next_turn - 1}
    if (log := context.get("log")) and not log.reaches_the_end:
        query["turn"] = log.shown[0].number
    url = f"{reverse('topic-live', args=[topic.pk])}?{urlencode(query)}"
    return f"{url}&onlooker" if context.get("is_onlooker") else url
