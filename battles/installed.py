"""The modules that add to each table. A new kind or game is named here, and nowhere else."""

KINDS = (
    "battles.kinds.battle",
    "battles.kinds.duel",
    "battles.kinds.champions",
    "battles.kinds.blows",
    "battles.kinds.siege",
)
PROOFS = (
    "battles.games.azgh_raban.proof",
    "battles.games.beer_cart.proof",
    "battles.proofs.roll",
    "battles.proofs.plot",
    "battles.proofs.bouts",
)
BEACON_WAITERS = (
    "battles.services.beacon_waits",
    "battles.rolls.services.rolling",
    "battles.plots.services.drafting",
    "battles.tourneys.services.duels",
    "battles.tourneys.services.playing",
)
SCENARIOS = ("battles.games.azgh_raban.scenario",)
RULE_SYSTEMS: tuple[str, ...] = ("battles.rules.morale.system",)  # besides the guide's
