from typing import Any

from django import forms
from django.urls import reverse

from warroom.accounts.models import Member
from warroom.members import deletion
from warroom.members.forms import require_name
from warroom.web.actions import Done, StaffAction
from warroom.web.fields import Reason


class DeleteAccount(StaffAction[Member]):
    """This cannot be undone."""

    route = "members/<str:username>/delete/"
    model = Member
    heading = "Delete {subject}'s account?"
    button = "Delete the account"
    template = "accounts/delete_member.html"

    name = forms.CharField(label="Type their name to confirm", max_length=150)
    reason = Reason()

    def permit(self) -> None:
        deletion.require_may_delete(self.actor, self.subject)

    def clean_name(self) -> None:
        require_name(self.cleaned_data["name"], self.subject)

    def back_url(self) -> str:
        return reverse("members")

    def perform(self, data: dict[str, Any]) -> Done:
        deletion.delete_account(actor=self.actor, member=self.subject, reason=data["reason"])
        return Done(f"{self.subject}'s account is deleted.", self.back_url())
