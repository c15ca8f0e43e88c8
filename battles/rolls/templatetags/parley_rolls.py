from collections import defaultdict
from collections.abc import Iterable

from django import template

from battles.models import Offer, Remark
from battles.rolls.models import Roll

register = template.Library()


@register.simple_tag
def rolls_of_removed_posts(parley: Iterable[Remark | Offer]) -> dict[int | None, list[Roll]]:
    """By the post's id. With no removed post, it makes no query."""
    removed = [it for it in parley if isinstance(it, Remark) and it.removed_by]
    found: dict[int | None, list[Roll]] = defaultdict(list)
    for roll in Roll.objects.filter(post__in=removed):
        found[roll.post_id].append(roll)
    return found
