"""The page on which a teacher orders a quiz's questions and sections, and explains the answers."""

import hashlib
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from quizgen.accounts.roles import SignedInRequest, teachers_only
from quizgen.classroom import arrangement
from quizgen.classroom.arrangement import Section
from quizgen.classroom.models import Quiz
from quizgen.classroom.views.quizzes import own_quiz
from quizgen.questions.writing import EXPLANATION_LENGTH

MAX_NAME = 80
SECTION_ROW = "section"


class ArrangementForm(forms.Form):
    """`row` lists the page from the top: a section's start, or a question's id. Each start has a `name`."""

    title = forms.CharField(label=gettext_lazy("Title"), max_length=200)

    def __init__(self, data: Any, quiz: Quiz) -> None:
        super().__init__(data, initial={"title": quiz.title}, label_suffix="")
        self.sections = arrangement.sections(quiz)
        saved = [
            (section.name, [(one.pk, one.explanation) for one in section.questions])
            for section in self.sections
        ]
        self.state = hashlib.sha256(repr((quiz.title, saved)).encode()).hexdigest()

    def clean(self) -> None:
        data: Any = self.data
        questions = {str(one.pk): one for section in self.sections for one in section.questions}
        rows, names = data.getlist("row"), data.getlist("name")
        if rows[:1] != [SECTION_ROW] or sorted(rows) != sorted([*questions, *[SECTION_ROW] * len(names)]):
            raise forms.ValidationError(_("Nothing was changed."))
        self.sections = []
        for row in rows:
            if row == SECTION_ROW:
                self.sections.append(Section(self._text(names[len(self.sections)], MAX_NAME), []))
            else:
                questions[row].explanation = self._text(
                    data.get(f"explanation-{row}", ""), EXPLANATION_LENGTH
                )
                self.sections[-1].questions.append(questions[row])
        if data.get("state") != self.state:
            raise forms.ValidationError(
                _("The quiz was changed elsewhere, so this is not saved yet. Save again to replace that.")
            )

    def _text(self, typed: str, limit: int) -> str:
        text = "\n".join(typed.splitlines()).strip()
        try:
            forms.CharField(max_length=limit, required=False).clean(text)
        except forms.ValidationError as error:
            self.add_error(None, error)
        return text


@teachers_only
def arrange(request: SignedInRequest, pk: int) -> HttpResponse:
    quiz = own_quiz(request, pk)
    form = ArrangementForm(request.POST or None, quiz)
    if form.is_valid():
        quiz.title = form.cleaned_data["title"]
        arrangement.save(quiz, form.sections)
        messages.success(request, _("The order, the sections and the explanations are saved."))
        return redirect(request.path)
    context = {"quiz": quiz, "form": form, "max_name": MAX_NAME, "max_explanation": EXPLANATION_LENGTH}
    return render(request, "classroom/quiz_arrange.html", context)
