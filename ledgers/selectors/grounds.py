from ledgers.models import Place
from warroom.world.models import World


def grounds_of_places() -> list[str]:
    return list(Place.objects.exclude(ground="").order_by().values_list("ground", flat=True))


def grounds_in_use() -> list[str]:
    """By a place or by a bonus, each once."""
    in_bonuses = (it.when.ground for it in World.load().rulings.bonuses if it.when.ground)
    spellings = {it.casefold(): it for it in (*in_bonuses, *grounds_of_places())}
    return [spellings[it] for it in sorted(spellings)]
