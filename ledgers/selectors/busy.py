"""Why an import or a batch leaves a force alone."""

from ledgers.models import Force


def business_of(force: Force) -> str:
    """The rest of "It is…", or nothing for a free force."""
    if force.claim:
        return f"in {force.claim}"
    if force._state.adding:
        return ""
    if force.is_garrison:
        return "under siege" if hasattr(force, "castle") and force.castle.siege else ""
    if force.aboard_id:
        return "aboard a fleet"
    return "carrying an army" if force.is_fleet and force.passengers.all() else ""
