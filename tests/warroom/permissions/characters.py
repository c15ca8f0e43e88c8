"""The rows that characters.txt names."""

from battles.services import champions
from ledgers.services import adjustments, characters, infirmary


def rows(cast):
    yard = cast.place("Yard")
    lions, wolves = (
        adjustments.add_force(house=it, kind="army", place=yard, size=10, **cast.by_staff)
        for it in (cast.lannister, cast.stark)
    )
    theon = characters.add_character(
        actor=cast.staff, name="Theon", player=cast.ned, house=cast.stark, place=yard
    )
    wound = infirmary.injure(character=theon, fate="wounded", **cast.by_staff)
    topic = cast.open([lions], [wolves], place=yard).topic
    cast.rule(single_combat="duel")
    gauntlet = champions.challenge_with_champion(
        actor=cast.staff,
        topic=topic,
        side="defender",
        character=theon,
        stakes="honour",
        duel_stakes="sharp",
    )
    cast.rule(single_combat="roll")
    return {"injury": wound, "gauntlet": gauntlet, "champion": gauntlet.named.get()}
