"""Ratings for the demo's characters, a skill of the realm's own, and a wound."""

from ledgers.services import infirmary, skills
from warroom.ops.demo.realm import REASON, Realm

SLUGS = ("arms", "joust", "archery", "intrigue")
RATINGS = {
    "Robb Stark": (6, 5, 4, 2),
    "Greatjon Umber": (8, 3, 2, 0),
    "Dacey Mormont": (6, 3, 5, 2),
    "Tywin Lannister": (4, 3, 2, 9),
    "Jaime Lannister": (9, 8, 3, 2),
    "Kevan Lannister": (4, 4, 3, 5),
    "Addam Marbrand": (6, 7, 4, 3),
    "Brynden Tully": (7, 6, 8, 5),
    "Edmure Tully": (4, 4, 1, 2),
    "Joffrey Baratheon": (1, 1, 3, 1),
    "Daenerys Targaryen": (0, 2, 1, 6),
    "Garlan Tyrell": (8, 6, 4, 4),
}


def play(realm: Realm) -> None:
    skills.save_skill(actor=realm.staff, name="Intrigue", cap=10)
    for character in realm.characters(*RATINGS):
        ratings = dict(zip(SLUGS, RATINGS[character.name], strict=True))
        skills.set_ratings(actor=realm.staff, character=character, ratings=ratings, reason=REASON)
    for character in realm.characters("Greatjon Umber"):
        if character.is_living:
            reason = "Bitten by a direwolf"
            infirmary.injure(actor=realm.staff, character=character, fate="wounded", reason=reason)
