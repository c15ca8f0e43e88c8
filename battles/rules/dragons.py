"""Dragonfire and scorpions: steps 3 and 4 of a turn."""

from battles.dice.source import SCORPION, Dice, roll_several
from battles.rules.losses import suffer
from battles.rules.records import Burning, Shot
from battles.rules.sides import Side, enemy_of
from battles.rules.state import State
from battles.rules.tally import Dragon, DragonSize, Tally
from battles.rules.variants import VARIANTS
from warroom.core.rulings import Rulings

_TARGET_ORDER: tuple[DragonSize, ...] = ("large", "teenage")


def men_burned_by(dragon: Dragon, rulings: Rulings) -> int:
    return {
        "large": rulings.large_dragon_burns,
        "teenage": rulings.teenage_dragon_burns,
        "infant": rulings.infant_dragon_burns,
    }[dragon.size]


def flying(tally: Tally, state: State, side: Side) -> dict[int, Dragon]:
    """The side's dragons that are still in the battle, by their place in the tally."""
    hits = state.hosts[side].hits
    return {
        position: dragon
        for position, dragon in enumerate(tally.host(side).dragons)
        if hits[position] < tally.rulings.hits_to_down
    }


def breathe_fire(tally: Tally, state: State, side: Side) -> tuple[State, tuple[Burning, ...]]:
    rulings = tally.rulings
    dragons = [it for it in flying(tally, state, side).values() if men_burned_by(it, rulings)]
    men = sum(men_burned_by(dragon, rulings) for dragon in dragons)
    troops = VARIANTS[tally.kind].troops_burned(men, rulings)
    if not troops:
        return state, ()
    state, loss = suffer(tally, state, enemy_of(side), troops)
    return state, (Burning(dragons=tuple(dragon.name for dragon in dragons), loss=loss),)


def next_target(tally: Tally, state: State, side: Side) -> int | None:
    """The place in the tally of this side's dragon that a scorpion would aim at."""
    dragons = flying(tally, state, side)
    return next((at for size in _TARGET_ORDER for at in dragons if dragons[at].size == size), None)


def loose_scorpions(
    tally: Tally, state: State, side: Side, dice: Dice
) -> tuple[State, tuple[Shot, ...]]:
    rulings, enemy = tally.rulings, enemy_of(side)
    shots = []
    target = next_target(tally, state, enemy) if tally.host(side).scorpions else None
    for scorpion in range(tally.host(side).scorpions):
        if target is None:
            break
        faces = roll_several(
            dice,
            rulings.scorpion_dice,
            rulings.die_faces,
            turn=state.turns_played + 1,
            purpose=SCORPION,
            subject=side,
            attempt=scorpion,
        )
        hit = sum(faces) >= rulings.scorpion_hits_on
        if hit:
            state = _hit(state, enemy, target)
        downed = state.hosts[enemy].hits[target] >= rulings.hits_to_down
        shots.append(
            Shot(
                side=side,
                number=scorpion + 1,
                dice=faces,
                target=tally.host(enemy).dragons[target].name,
                hit=hit,
                downed=downed,
            )
        )
        if downed:
            target = next_target(tally, state, enemy)
    return state, tuple(shots)


def _hit(state: State, side: Side, target: int) -> State:
    host = state.hosts[side]
    hits = tuple(taken + (position == target) for position, taken in enumerate(host.hits))
    hosts = state.hosts | {side: host.model_copy(update={"hits": hits})}
    return state.model_copy(update={"hosts": hosts})
