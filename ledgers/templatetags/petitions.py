from django import template

from ledgers.models import Petition
from ledgers.services.levies import require_may_muster
from warroom.core.options import why_not

register = template.Library()


@register.filter
def why_not_muster(petition: Petition) -> str:
    """A muster was possible when it was asked for, but the pool or the castle may have changed."""
    if petition.kind == Petition.Kind.MUSTER and petition.force:
        return why_not(require_may_muster, petition.force, petition.men)
    return ""
