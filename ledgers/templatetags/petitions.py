from django import template

from ledgers.options.requests import why_not_approve

register = template.Library()
register.filter("why_not_muster", why_not_approve)
