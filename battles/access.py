"""Who may see and do what in a topic."""

from django.db.models import Exists, OuterRef, Q, QuerySet

from battles.models import Champion, Command, Declaration, Pledge, Topic
from battles.rules.sides import SIDES, Side
from ledgers.access import Sight, may_command
from ledgers.models import Character, Force
from warroom.accounts.models import Member
from warroom.accounts.viewer import Viewer
from warroom.core.errors import Refusal


def visible_topics(viewer: Viewer) -> QuerySet[Topic]:
    if viewer.is_staff:
        return Topic.objects.all()
    if (member := viewer.member) is None:
        return Topic.objects.filter(is_hidden=False)
    involved = Topic.objects.filter(is_hidden=True).filter(
        Q(participants__force__house__holders=member)
        | Q(participants__force__lent_to=member)
        | Q(parties__captain=member)
        | Q(engagements__commands__character__player=member)
        | Q(pk__in=Champion.objects.filter(character__player=member).values("offer__topic"))
    )
    return Topic.objects.filter(Q(is_hidden=False) | Q(pk__in=involved.values("pk")))


def of_a_visible_topic(viewer: Viewer, topic_field: str = "topic") -> Q:
    """`topic__in=visible_topics(viewer)` would read every topic to find one."""
    return Q(Exists(visible_topics(viewer).filter(pk=OuterRef(topic_field))))


def visible_declarations(viewer: Viewer) -> QuerySet[Declaration]:
    """Those in one see it, and others if they see both ledgers. It is hidden with its topic."""
    if viewer.is_staff:
        return Declaration.objects.all()
    sight = Sight.of(viewer)
    seen = sight.sees("force__house") & sight.sees("target__house")
    if viewer.member:
        seen |= of_own_declarations(viewer.member)
    return Declaration.objects.filter(seen, Q(topic=None) | of_a_visible_topic(viewer))


def of_own_declarations(member: Member) -> Q:
    """Those of a House that the member holds, or has borrowed a force from at that place."""
    borrowed = Force.objects.active().filter(lent_to=member, place=OuterRef("place"))

    def own(force: str) -> Q:
        held = Q(**{f"{force}__house__in": member.houses.all()})
        return held | Q(**{f"{force}__lent_to": member})

    is_a_lead = Q(house=OuterRef("force__house")) | Q(house=OuterRef("target__house"))
    pledged = Pledge.objects.filter(own("force")).values("declaration")
    return own("force") | own("target") | Q(pk__in=pledged) | Q(Exists(borrowed.filter(is_a_lead)))


def may_withdraw(viewer: Viewer, wish: Declaration | Pledge) -> bool:
    return may_command(viewer, wish.force)


def require_may_withdraw(actor: Member, wish: Declaration | Pledge) -> None:
    if not may_withdraw(Viewer(actor), wish):
        raise Refusal.forbidden(f"Only {wish.force.house}, or staff, can withdraw that.")


def holders_on(topic: Topic, side: Side) -> QuerySet[Member]:
    """Those who hold a House on the side, or have borrowed one of its forces."""
    forces = topic.participants.filter(side=side, has_left=False).values("force")
    return Member.objects.filter(
        Q(houses__forces__in=forces) | Q(borrowed_forces__in=forces)
    ).distinct()


def sides_held(member: Member | None, topic: Topic) -> list[Side]:
    """The sides that the member has a stake in, as a holder or as captain."""
    if member is None:
        return []
    present = topic.participants.filter(
        Q(force__house__holders=member) | Q(force__lent_to=member), has_left=False
    )
    held = {*present.values_list("side", flat=True)}
    held |= {party.side for party in topic.parties.all() if party.captain_id == member.pk}
    return [side for side in SIDES if side in held]


def sides_captained(viewer: Viewer, topic: Topic) -> list[Side]:
    """The sides that the viewer can confirm, roll and give orders for."""
    if viewer.member is None:
        return []
    own = [party.on for party in topic.parties.all() if party.captain_id == viewer.member.pk]
    return list(SIDES) if viewer.is_staff else own


def sides_with_visible_secrets(viewer: Viewer, topic: Topic) -> list[Side]:
    """Staff see both sides' secrets, unless they have a side of their own."""
    held = sides_held(viewer.member, topic)
    if len(held) == 2:
        # Someone with a House on each side is a spy to any side that they do not captain.
        return [party.on for party in topic.parties.all() if party.captain == viewer.member]
    return held or (list(SIDES) if viewer.is_staff else [])


def may_post(viewer: Viewer, topic: Topic) -> bool:
    if viewer.member is None or viewer.is_staff:
        return viewer.is_staff
    is_named = Q(commands__engagement__topic=topic) | Q(championings__offer__topic=topic)
    named = Character.objects.filter(is_named, player=viewer.member)
    return bool(sides_held(viewer.member, topic)) or named.exists()


def may_consent(viewer: Viewer, command: Command) -> bool:
    is_player = viewer.member is not None and command.character.player_id == viewer.member.pk
    return is_player or viewer.is_staff


def require_captain(actor: Member, topic: Topic, side: Side | None = None) -> None:
    """With no side, of either side."""
    allowed = sides_captained(Viewer(actor), topic)
    if side is None and not allowed:
        raise Refusal.forbidden("Only a captain of this battle, or staff, can do that.")
    if side is not None and side not in allowed:
        raise Refusal.forbidden(
            f"Only the captain of {topic.name_of(side)}, or staff, can do that."
        )


def require_on_side(actor: Member, topic: Topic, side: Side | None = None) -> None:
    held = sides_held(actor, topic)
    if not actor.is_staff and not (side in held if side else held):
        raise Refusal.forbidden("Only those who hold a House on that side, or staff, can do that.")


def require_voice(actor: Member, topic: Topic) -> None:
    if not may_post(Viewer(actor), topic):
        raise Refusal.forbidden("Only those who take part, and staff, speak in the parley.")


def require_player_of(actor: Member, character: Character) -> None:
    if not actor.is_staff and character.player != actor:
        raise Refusal.forbidden(f"Only {character}'s player, or staff, can answer for them.")
