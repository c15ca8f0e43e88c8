"""Writing any post for the site's forum."""

from collections.abc import Iterable
from typing import Any

from django.http import HttpRequest
from rest_framework import serializers

from battles.posts.blocks import Section
from battles.posts.splitting import write_post
from battles.posts.styles import STYLES
from warroom.notices.models import Forum


class StyleQuery(serializers.Serializer[Any]):
    style = serializers.ChoiceField(  # type: ignore[assignment]
        list(STYLES), required=False, help_text="By default, the one that staff chose."
    )


class PartsSerializer(serializers.Serializer[Any]):
    parts = serializers.ListField(child=serializers.CharField(), help_text="One for each post.")


def site_of(request: HttpRequest) -> str:
    return request.build_absolute_uri("/").rstrip("/")


def written_for_forum(sections: Iterable[Section], style: str = "") -> list[str]:
    forum = Forum.load()
    return write_post(sections, STYLES[style or forum.style].limited_to(forum.post_limit))
