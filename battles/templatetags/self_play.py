"""The parts of a battle's page that tell how it goes on without its captains."""

from datetime import timedelta
from typing import Any

from django import template
from django.utils import timezone

from battles.options.pauses import pause_choices
from battles.rules.sides import SIDES, Side
from battles.selectors.boards import Board
from battles.selectors.confirming import changes_since_seen
from battles.selectors.pace import Pace
from battles.selectors.sealed import sealed_orders
from battles.services.engagements import require_no_duel
from warroom.core.options import why_not
from warroom.world.models import World

register = template.Library()


@register.simple_tag
def before_confirming(board: Board, side: Side) -> dict[str, Any]:
    battle = board.battle
    pause = Pace(battle).of[side].pause
    return {
        "changes": changes_since_seen(battle, side),
        "phrase": getattr(battle, f"{side}_phrase"),
        "rolls_for_me": pause is not None,
        "pause_seconds": int(pause.total_seconds()) if pause else 0,
        "pauses": pause_choices(pause),
    }


@register.inclusion_tag("battles/parts/pace.html")
def pace_of(board: Board) -> dict[str, Any]:
    pace = Pace(board.battle)
    plays_at = pace.pause_ends_at if pace.plays_itself else None
    is_playing = pace.plays_itself
    if is_playing and not board.battle.has_rolled:
        is_playing = not why_not(require_no_duel, board.topic)
    return {
        "board": board,
        "is_playing": is_playing,
        "by_the_site": [board.names[side] for side in SIDES if pace.site_rolls_for(side)],
        "plays_at": plays_at if plays_at and plays_at > timezone.now() else None,
        "is_soon": plays_at and plays_at - timezone.now() <= timedelta(minutes=1),
        "is_stopped": pace.plays_itself and (board.topic.is_paused or World.load().stopped_at),
        "sealed": sealed_orders(board.viewer, board.battle),
    }
