"""Two armies face to face, a declared siege with an ally, and a host on the road."""

from battles.services import declarations
from warroom.ops.demo.realm import Realm


def play(realm: Realm) -> None:
    realm.march("Stark", 3_000, "King's Landing", led_by=["Dacey Mormont"])
    realm.march("Lannister", 3_500, "King's Landing", led_by=["Addam Marbrand"])
    avengers = realm.march("Stark", 4_000, "The Twins", engines=1)
    siege = declarations.besiege(actor=realm.stark, force=avengers)
    friends = realm.march("Tully", 1_200, "The Twins")
    declarations.ask_to_join(actor=realm.staff, declaration=siege, force=friends, side="attacker")
    realm.march("Tyrell", 11_000, "The Prince's Pass", days=3)
