"""Run inside a realm: opens battles for heavy.py to play, and writes a proof of 5 MB beside it."""

import json

import django

BATTLES = 16
PROOF_BYTES = 4_700_000  # of its turns' records. The rest makes it up


def main():
    django.setup()
    from django.conf import settings
    from django.db import transaction

    from battles.services import turns
    from ledgers.models import Region
    from tests.cast import Cast, fresh
    from warroom.accounts.models import Member
    from warroom.world.models import World

    class Newcomers(Cast):
        """Three Houses that staff play."""

        def __init__(self):
            self.staff = Member.objects.get(username="staff")
            self.by_staff = {"actor": self.staff, "reason": "For the benchmark"}
            self.north = Region.objects.first()
            self.ford = self.place("The proving ground")
            self.stark, self.lannister, self.tully = (
                self.house(it, self.north, f"{it}'s seat", 3) for it in ("Ash", "Birch", "Cedar")
            )

    cast, rulings = Newcomers(), World.load().rulings
    with transaction.atomic():
        cast.rule(unit_percent=1, scorpion_hits_on=1_000, large_dragon_burns=0)
        hosts = []
        for house in (cast.stark, cast.lannister):
            cast.stock(cast.garrison(house), scorpions=500)
            hosts.append([cast.army(house, 4_000, goods={"scorpions": 500})])
            cast.dragon(f"{house}'s dragon", hosts[-1][0])
        battle, size = cast.confirm(cast.open(*hosts)), 0
        while size < PROOF_BYTES:
            turns.play_turns(actor=cast.staff, battle=battle, turn=fresh(battle).next_turn)
            size += len(json.dumps(battle.turns.last().record_data))
        retreat = {"side": "attacker", "turn": fresh(battle).next_turn, "how": "retreat"}
        turns.leave_field(actor=cast.staff, battle=battle, **retreat)
        (settings.DATA_DIR / "proof.json").write_text(json.dumps(fresh(battle).proof_data))
        transaction.set_rollback(True)

    cast.rule(unit_percent=1)  # so that each lasts for 90 turns
    battles = [cast.confirm(cast.battle(2_000, 2_000)) for _ in range(BATTLES)]
    for battle in battles:
        turns.play_turns(actor=cast.staff, battle=battle, turn=1)
    cast.rule(unit_percent=rulings.unit_percent)
    facts = {"topics": [it.topic_id for it in battles], "force": cast.garrison(cast.tully).pk}
    (settings.DATA_DIR / "props.json").write_text(json.dumps(facts))


if __name__ == "__main__":
    main()
