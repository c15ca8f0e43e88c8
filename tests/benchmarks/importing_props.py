"""Run inside a realm: opens long battles for importing.py to play, and prints their ids."""

import json

import django

BATTLES = 18


def main():
    django.setup()
    from ledgers.models import Region
    from tests.cast import Cast
    from warroom.accounts.models import Member
    from warroom.world.models import World

    class Rivals(Cast):
        def __init__(self):
            self.staff, self.north = Member.objects.get(username="staff"), Region.objects.first()
            self.by_staff = {"actor": self.staff, "reason": "Benchmark"}
            self.ford = self.place("Rivals' Ford")
            self.stark, self.lannister, self.tully = (
                self.house(f"Rival {it}", self.north, f"Rival Keep {it}", 3) for it in "ABC"
            )

    cast, usual = Rivals(), World.load().rulings.unit_percent
    cast.rule(unit_percent=1)  # so that each lasts for 90 turns
    battles = [cast.confirm(cast.battle(2_000, 2_000)) for _ in range(BATTLES)]
    cast.rule(unit_percent=usual)
    topics = [it.topic_id for it in battles]
    print(json.dumps({"topics": topics, "force": cast.garrison(cast.tully).pk}))


if __name__ == "__main__":
    main()
