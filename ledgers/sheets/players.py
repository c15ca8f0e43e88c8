"""Player, in a sheet of Houses. It seats nobody: anyone could have signed up under that name."""

from collections import defaultdict

from ledgers.models import House
from ledgers.models.bookkeeping import Invitation
from ledgers.models.named import name_key
from ledgers.services.invitations import new_invitation
from ledgers.sheets.draft import Draft
from ledgers.sheets.reading import Row

_NOBODY = (
    *("none", "no", "nobody", "open", "vacant", "free", "available", "unclaimed", "unplayed"),
    *("npc", "staff", "tbd", "tba", ""),
)


def invite_players(draft: Draft, rows: list[Row]) -> int:
    """Returns how many links it made."""
    named = {name_key(it.values["house"]): it.values.get("player") or "" for it in rows}
    named = {key: it for key, it in named.items() if name_key(it).strip("?()[] ") not in _NOBODY}
    if not named:
        return 0
    draft.pending.watch(Invitation.objects.all())
    draft.pending.watch(House.holders.through.objects.all())
    invited = dict(Invitation.objects.open().values_list("house", "player"))
    holders: defaultdict[int, set[str]] = defaultdict(set)
    for pk, name in House.holders.through.objects.values_list("house", "member__username"):
        holders[pk].add(name_key(name))
    players = {}
    for key, player in sorted(named.items()):
        if (house := draft.houses[key]).is_extinct:
            continue
        if holders[house.pk]:
            if name_key(player) not in holders[house.pk]:
                draft.note(f"{house} already has a holder, so {player} gets no invitation.")
        elif house.pk not in invited:
            players[house] = player
            draft.changes.append(f"An invitation to {house}, for {player}")
        elif name_key(invited[house.pk]) != name_key(player):
            draft.note(
                f"{house} already has an invitation. To give {player} a new one, replace it."
            )
    if players:
        draft.note("Each invitation is a link for you to send. They are listed at /invitations/.")
    for house, player in players.items():
        draft.pending.add(new_invitation(house, player))
    # A House has one link, so a used or expired one makes way.
    draft.pending.remove(Invitation.objects.filter(house__in=[it.pk for it in players]))
    return len(players)
