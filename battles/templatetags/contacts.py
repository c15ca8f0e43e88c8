"""Contacts on the pages of the ledgers, which cannot import the battles."""

from django import template
from django.template import Context

from battles.options import declarations
from battles.selectors.contacts import Contact, contact_places, contacts_at
from ledgers.models import Force
from warroom.accounts.viewer import Viewer
from warroom.core.options import Option

register = template.Library()
register.filter(declarations.staff_options)


@register.simple_tag(takes_context=True)
def contact_at(context: Context, place_id: int | None) -> Contact | None:
    viewer = Viewer.of(context["request"])
    return next(iter(contacts_at(viewer, contact_places(viewer, [place_id or 0]))), None)


@register.simple_tag(takes_context=True)
def contact_options(context: Context, contact: Contact, force: Force | None = None) -> list[Option]:
    return declarations.contact_options(Viewer.of(context["request"]), contact, force or None)
