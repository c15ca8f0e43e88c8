from pydantic import NonNegativeInt

from warroom.core.values import Value


class Bundle(Value):
    """What one House promises another. It is stored with an offer until that is accepted."""

    goods: dict[str, NonNegativeInt] = {}
    captives: dict[str, NonNegativeInt] = {}  # men, by their own House's slug
    characters: tuple[int, ...] = ()  # captives, or the giver's own as hostages
    castles: tuple[int, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.goods or self.captives or self.characters or self.castles)
