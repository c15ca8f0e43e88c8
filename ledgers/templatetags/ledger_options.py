"""What the reader may do about a movement, on its page and on the staff's desk."""

from django import template
from django.template import Context

from ledgers.models import Movement
from ledgers.options.movements import MovementOptions
from warroom.accounts.viewer import Viewer

register = template.Library()


@register.simple_tag(takes_context=True)
def movement_options(context: Context, movement: Movement) -> MovementOptions:
    return MovementOptions(Viewer.of(context["request"]), movement)
