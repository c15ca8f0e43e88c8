"""Random battles, under every setting."""

from hypothesis import strategies as st

rulings = st.fixed_dictionaries(
    {},
    optional={
        "die_faces": st.integers(2, 20),
        "ties": st.sampled_from(["reroll", "defender"]),
        "unit_percent": st.integers(5, 100),
        "fodder_percent": st.integers(0, 100),
        "unit_basis": st.sampled_from(["start", "each_turn"]),
        "fodder_spares_last_man": st.booleans(),
        "allied_losses": st.sampled_from(["proportional", "equal"]),
        "troop_bonus": st.sampled_from(["live", "start"]),
        "hits_to_down": st.integers(1, 3),
    },
)

dragon_sizes = st.lists(st.sampled_from(["large", "teenage", "infant"]), max_size=3)


@st.composite
def sides(draw):
    armies = draw(st.lists(st.integers(1, 30_000), min_size=1, max_size=4))
    return {
        "forces": [{"house": f"H{at}", "men": men, "strength": 3} for at, men in enumerate(armies)],
        "dragons": [{"name": f"D{at}", "size": size} for at, size in enumerate(draw(dragon_sizes))],
        "scorpions": draw(st.integers(0, 3)),
        "retreat_at": draw(st.none() | st.integers(0, 10_000)),
    }


battles = st.fixed_dictionaries(
    {"kind": st.just("field"), "attacker": sides(), "defender": sides(), "rulings": rulings}
)
