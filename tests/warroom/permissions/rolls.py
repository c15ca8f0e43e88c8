"""The rows that rolls.txt names."""

from battles.rolls.models import Roll
from battles.rolls.services.rolling import add_post, make_rolls
from battles.rolls.services.tables import save_table
from ledgers.services.adjustments import add_force


def rows(cast):
    table = save_table(actor=cast.staff, name="Weather", rows="Rain\nSun")
    (roll,) = make_rolls(actor=cast.ned, roll="At dawn", table=table)
    # Raised where they stand, since Winterfell may be under siege.
    army = {"kind": "army", "place": cast.ford, "size": 10, **cast.by_staff}
    lions, wolves = (add_force(house=it, **army) for it in (cast.lannister, cast.stark))
    hidden = cast.open([lions], [wolves], is_hidden=True).topic
    post = add_post(actor=cast.ned, topic=hidden, body="/roll d6 In the dark")
    return {
        "outcome_table": table,
        "free_roll": roll,
        "roller": cast.ned,
        "hidden_roll": Roll.objects.get(post=post),
    }
