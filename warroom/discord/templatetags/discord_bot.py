from django import template
from django.conf import settings

from warroom.accounts.models import Member
from warroom.discord.linking import Account, signs_in_with

register = template.Library()


@register.simple_tag
def has_discord_bot() -> bool:
    return bool(settings.DISCORD_BOT)


@register.filter
def discord_sign_in(member: Member) -> Account | None:
    return signs_in_with(member)
