"""A class's roster: importing it, seeing who has joined, and correcting it."""

from dataclasses import astuple
from typing import Any

from django import forms
from django.contrib import messages
from django.core import signing
from django.http import HttpResponse, HttpResponseBadRequest
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from common.errors import UserError
from common.messages import translated
from quizgen.accounts.roles import SignedInRequest, teachers_only
from quizgen.classroom.forms import SettingsForm
from quizgen.classroom.models import Classroom, RosterEntry
from quizgen.classroom.rosters import importing, members, places, reading
from quizgen.classroom.views.classes import own_class


class ListForm(forms.Form):
    text = forms.CharField(
        label=gettext_lazy("Paste from a spreadsheet, or type one learner a line"),
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 4}),
    )
    file = forms.FileField(
        label=gettext_lazy("Or choose a file"),
        required=False,
        widget=forms.FileInput({"accept": ".csv,.tsv,.txt,.xlsx,.docx"}),
    )

    def clean(self) -> None:
        if self.errors:
            return
        file, text = self.cleaned_data["file"], self.cleaned_data["text"]
        if file and text.strip():
            raise forms.ValidationError(_("Give the list in one way: pasted, or as a file."))
        try:
            self.found = reading.read(*((file.read(), file.name) if file else (text.encode(), _("The list"))))
        except UserError as error:
            raise forms.ValidationError(translated(error)) from error


class EntryForm(SettingsForm):
    account = forms.TypedChoiceField(
        label=gettext_lazy("Has already joined as"),
        help_text=gettext_lazy("They keep that account and its results, and any slip for this place ends."),
        coerce=int,
        required=False,
    )

    class Meta:
        model = RosterEntry
        fields = ("name", "reading", "number")

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        entry = self.instance
        self.unlisted = {one.learner.pk: one for one in members.of(entry.classroom) if not one.entry}
        account: Any = self.fields["account"]
        account.choices = [
            ("", "–"),
            *((pk, f"{one.name} · {one.learner.handle}") for pk, one in self.unlisted.items()),
        ]
        if not (self.unlisted and members.is_unused(entry.learner)):
            del self.fields["account"]


@teachers_only
def roster(request: SignedInRequest, pk: int) -> HttpResponse:
    classroom = own_class(request, pk)
    form = ListForm(request.POST or None, request.FILES or None, label_suffix="")
    if form.is_valid():
        return _preview(request, classroom, form.found.people, form.found)
    everyone = members.of(classroom)
    context = {
        "classroom": classroom,
        "form": form,
        "listed": [one for one in everyone if one.entry],
        "unlisted": [one for one in everyone if not one.entry],
        "missing": sum(not one.has_joined for one in everyone),
    }
    return render(request, "classroom/roster.html", context)


def _preview(
    request: SignedInRequest,
    classroom: Classroom,
    people: list[reading.Person],
    found: reading.ClassList | None = None,
    chosen: dict[int, int] | None = None,
) -> HttpResponse:
    plan = importing.plan(classroom, people)
    if chosen is None:
        chosen = {place: line.match.learner.pk for place, line in enumerate(plan.lines) if line.match}
    context = {
        "classroom": classroom,
        "plan": plan,
        "lines": [
            (line, chosen.get(place), [] if line.is_sure else plan.offered(line, chosen.get(place)))
            for place, line in enumerate(plan.lines)
        ],
        "found": found,
        "people": signing.dumps([astuple(person) for person in people], salt=__name__, compress=True),
        "closes": classroom.roster_only or not (classroom.roster.exists() or plan.unmatched),
    }
    return render(request, "classroom/roster_preview.html", context)


@teachers_only
def save(request: SignedInRequest, pk: int) -> HttpResponse:
    classroom = own_class(request, pk)
    if request.method != "POST":
        return redirect("classroom:roster", pk)
    try:
        people = [
            reading.Person(*row) for row in signing.loads(request.POST.get("people", ""), salt=__name__)
        ]
        chosen = {
            place: int(who) for place in range(len(people)) if (who := request.POST.get(f"who-{place}"))
        }
    except (signing.BadSignature, ValueError):
        return HttpResponseBadRequest()
    try:
        importing.save(classroom, people, chosen)
    except UserError as error:
        messages.error(request, translated(error))
        return _preview(request, classroom, people, chosen=chosen)
    Classroom.objects.filter(pk=pk).update(roster_only="roster_only" in request.POST)
    messages.success(request, _("The roster is saved."))
    return redirect("classroom:roster", pk)


@teachers_only
def entry(request: SignedInRequest, pk: int, learner: int) -> HttpResponse:
    classroom = own_class(request, pk)
    found = get_object_or_404(classroom.roster, learner=learner)
    name = found.name
    form = EntryForm(request.POST or None, instance=found)
    if form.is_valid():
        form.save()
        importing.rename_account(found.learner, name, found.name)
        account = form.cleaned_data.get("account")
        if account and not places.hand_over(found.learner, form.unlisted[account].learner):
            text = _("They were not matched: the slip has been used, or both have a score for one test.")
            messages.error(request, text)
        else:
            messages.success(request, _("The roster is saved."))
        return redirect("classroom:roster", pk)
    return render(
        request, "classroom/roster_entry.html", {"classroom": classroom, "form": form, "name": name}
    )
