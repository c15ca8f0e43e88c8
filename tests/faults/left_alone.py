"""Fills an empty database with one long battle that both captains have left to the site."""

import json
from datetime import timedelta

import django


def found():
    from battles.services import self_play
    from tests.cast import Cast

    cast = Cast()
    cast.rule(unit_percent=1)  # so that it has more than a hundred turns
    battle = cast.confirm(cast.battle(30_000, 30_000))
    for actor, side in ((cast.tywin, "attacker"), (cast.ned, "defender")):
        self_play.choose_who_rolls(actor=actor, battle=battle, side=side, pause=timedelta())
    return battle.pk


if __name__ == "__main__":
    django.setup()
    from warroom.ops.commands import migrate_if_behind

    migrate_if_behind()
    print(json.dumps(found()))
