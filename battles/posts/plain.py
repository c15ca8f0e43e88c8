"""A turn in one line of plain text."""

from battles.rules.records import TurnRecord


def turn_in_brief(turn: TurnRecord) -> str:
    scores, standing = turn.contest.scores, turn.standing
    morale = (
        turn.morale and f", with morale {turn.morale['attacker']:,} and {turn.morale['defender']:,}"
    )
    return (
        f"{scores['attacker']} to {scores['defender']}, "
        f"leaving {standing['attacker']:,} and {standing['defender']:,}{morale or ''}"
    )
