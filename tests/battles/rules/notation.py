"""Battles written the way a scenario file writes them."""

from battles.scenarios.files import parse_scenario

WIN, LOSE = [20, 20, 20], [1, 1, 1]


def side(*forces, **extras):
    """Each force is `(house, men)`, or `(house, men, more keys)`."""
    listed = [{"house": it[0], "men": it[1], "strength": 1, **dict(*it[2:])} for it in forces]
    return {"forces": listed, **extras}


def fight(attacker, defender, dice=None, *, kind="field", seed="seed", **more):
    scenario = {"kind": kind, "attacker": attacker, "defender": defender, "dice": dice, **more}
    return parse_scenario(scenario).play(seed).summary


def dragons(**sizes):
    return [{"name": name, "size": size} for name, size in sizes.items()]
