"""Scenarios at the edge of what the odds do exactly."""

from tests.battles.rules.notation import side


def army(house, men, *, large=0, teenage=0, **extras):
    sizes = ["large"] * large + ["teenage"] * teenage
    flight = [{"name": f"{house} {at}", "size": size} for at, size in enumerate(sizes)]
    return side((house, men), dragons=flight, **extras)


def field(attacker, defender, **rulings):
    scenario = {"kind": "field", "attacker": attacker, "defender": defender}
    return scenario | ({"rulings": rulings} if rulings else {})


def each_turn(retreat_at=20_500, **extras):
    """With this order it lasts 12 turns at most."""
    return field(
        army("Velaryon", 40_000, retreat_at=retreat_at, **extras),
        army("Redwyne", 42_000, retreat_at=retreat_at, **extras),
        unit_basis="each_turn",
    )


# Half large and half teenage gives the most states.
EIGHT_DRAGONS = field(
    army("Velaryon", 40_000, large=4, teenage=4, scorpions=8),
    army("Redwyne", 42_000, large=4, teenage=4, scorpions=8),
)
TWELVE_TURNS = each_turn()
TWELVE_TURNS_WITH_DRAGONS = each_turn(large=2, teenage=1, scorpions=2)
