"""Naming a character whose page the reader may not be able to open."""

from django import template
from django.template import Context
from django.utils.html import escape

from ledgers.models import Character
from warroom.web.templatetags.ui import link

register = template.Library()


@register.simple_tag(takes_context=True)
def character_link(context: Context, character: Character) -> str:
    """The view gives `known_characters`: the ids of those whom the reader may see."""
    return link(character) if character.pk in context["known_characters"] else escape(character)
