"""Run inside a realm: opens battles for heavy.py to play, and writes a proof of 5 MB beside it."""

import json

import django

BATTLES = 16
PROOF_BYTES = 5_000_000


def main():
    django.setup()
    from django.conf import settings
    from django.db import transaction

    from battles.services import turns
    from tests.cast import Cast, fresh
    from warroom.world.models import World

    cast, rulings = Cast(), World.load().rulings
    with transaction.atomic():
        cast.rule(unit_percent=1, scorpion_hits_on=1_000, large_dragon_burns=0)
        hosts = []
        for house in (cast.stark, cast.lannister):
            cast.stock(cast.garrison(house), scorpions=100)
            hosts.append([cast.army(house, 4_000, goods={"scorpions": 100})])
            cast.dragon(f"{house}'s dragon", hosts[-1][0])
        battle, size = cast.confirm(cast.open(*hosts)), 0
        while size < PROOF_BYTES:
            turns.play_turns(actor=cast.staff, battle=battle, turn=fresh(battle).next_turn)
            size += len(json.dumps(battle.turns.last().record_data))
        retreat = {"side": "attacker", "turn": fresh(battle).next_turn, "how": "retreat"}
        turns.leave_field(
            actor=cast.staff, battle=battle, side="attacker", turn=turn, how="retreat"
        )
        (settings.DATA_DIR / "proof.json").write_text(json.dumps(fresh(battle).proof_data))
        transaction.set_rollback(True)

    cast.rule(unit_percent=1)  # so that each lasts for 90 turns
    topics = [cast.confirm(cast.battle(2_000, 2_000)).topic_id for _ in range(BATTLES)]
    cast.rule(unit_percent=rulings.unit_percent)
    facts = {"topics": topics, "force": cast.garrison(cast.tully).pk}
    (settings.DATA_DIR / "props.json").write_text(json.dumps(facts))


if __name__ == "__main__":
    main()
