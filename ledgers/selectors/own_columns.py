"""Who may read what is in staff's own columns."""

from functools import cached_property

from ledgers.models import Character, House
from ledgers.models.bookkeeping import OwnColumn
from warroom.accounts.viewer import Viewer


class NoteReader:
    """For rows that the viewer may see. It asks the same few queries however many there are."""

    def __init__(self, viewer: Viewer) -> None:
        self._viewer = viewer

    def columns(self, of: str) -> list[OwnColumn]:
        """Those that the viewer may read in some row. Even the name of another is kept back."""
        return self._open_to(of, has_own=bool(self._own[of]))

    def filled(self, row: House | Character) -> list[tuple[OwnColumn, str]]:
        if not row.notes:
            return []
        of = OwnColumn.kind_for(row)
        columns = self._open_to(of, has_own=row.pk in self._own[of])
        return [(it, row.notes[it.slot]) for it in columns if it.slot in row.notes]

    def by_name(self, row: House | Character) -> dict[str, str]:
        return {column.name: text for column, text in self.filled(row)}

    def _open_to(self, of: str, has_own: bool) -> list[OwnColumn]:
        def is_open(column: OwnColumn) -> bool:
            is_theirs = has_own and column.visibility == OwnColumn.Visibility.PRIVATE
            return column.is_public or is_theirs or self._viewer.is_staff

        return [it for it in self._all if it.of == of and is_open(it)]

    @cached_property
    def _all(self) -> list[OwnColumn]:
        return list(OwnColumn.objects.all())

    @cached_property
    def _own(self) -> dict[str, set[int]]:
        member = self._viewer.member
        if member is None or member.is_staff:
            return {of: set() for of in OwnColumn.Of.values}
        return {
            OwnColumn.Of.HOUSES: set(member.houses.values_list("pk", flat=True)),
            OwnColumn.Of.CHARACTERS: set(member.characters.values_list("pk", flat=True)),
        }
