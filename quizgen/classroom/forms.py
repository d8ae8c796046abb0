from datetime import datetime
from typing import Any

from django import forms
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from common.errors import UserError
from common.messages import translated
from quizgen.accounts.models import User
from quizgen.classroom import controls, modes
from quizgen.classroom.marks import regrading, results
from quizgen.classroom.marks.concerns import MAX_REPORT
from quizgen.classroom.models import (
    MAX_ATTEMPTS,
    MAX_MINUTES,
    MAX_QUESTIONS,
    UNSCHEDULED,
    Attempt,
    Classroom,
    PaperTest,
    Quiz,
    QuizQuestion,
    Regrade,
)
from quizgen.questions.models import Question

NEEDS_CLOSE = _("Set a closing time, or choose another moment to show the answers.")


class SettingsForm(forms.ModelForm):
    """Many of its labels are sentences beside a box, where a colon would be out of place."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.label_suffix = ""


class ClassroomForm(SettingsForm):
    class Meta:
        model = Classroom
        fields = ("name", "allow_guests", "open_to_join", "roster_only")

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.instance.pk and not self.instance.roster_only and not self.instance.roster.exists():
            del self.fields["roster_only"]


class NewClassroomForm(ClassroomForm):
    class Meta(ClassroomForm.Meta):
        fields = ("name", "allow_guests")  # type: ignore[assignment]


class PaperTestForm(SettingsForm):
    class Meta:
        model = PaperTest
        fields = ("title", "day", "out_of")
        widgets = {"day": forms.DateInput({"type": "date"}, format="%Y-%m-%d")}

    def clean_out_of(self) -> int:
        out_of = self.cleaned_data["out_of"]
        if self.instance.pk and self.instance.marks.filter(score__gt=out_of).exists():
            raise forms.ValidationError(_("Some scores are higher than that. Correct them first."))
        return out_of

    def clean(self) -> None:
        super().clean()
        try:
            self.instance.classroom.refuse_if_archived()
        except UserError as error:
            self.add_error(None, translated(error))


class LocalTimeField(forms.DateTimeField):
    widget = forms.DateTimeInput({"type": "datetime-local"}, format="%Y-%m-%dT%H:%M")

    def validate(self, value: Any) -> None:
        super().validate(value)
        if value and not 2000 <= value.year < 2200:
            raise forms.ValidationError(_("Check the year."))


def _may_move(quiz: Quiz, teacher: User) -> bool:
    """Typed scores belong to a class's gradebook, and so, to all but its leader, do attempts."""
    if not (quiz.pk and quiz.classroom):
        return True
    is_own_and_unused = (
        teacher.pk == quiz.teacher_id and not Attempt.objects.counted().filter(quiz=quiz).exists()
    )
    return not quiz.marks.exists() and (quiz.classroom.is_led_by(teacher) or is_own_and_unused)


class QuizForm(SettingsForm):
    class Meta:
        model = Quiz
        fields = (
            *("title", "classroom", "mode", "reveal", "opens_at", "closes_at", "minutes", "max_attempts"),
            *("furigana", "shuffle_questions", "shuffle_options", "allow_guests", "exam_allows_guests"),
        )
        field_classes = {"opens_at": LocalTimeField, "closes_at": LocalTimeField}
        widgets = {"mode": forms.RadioSelect}
        labels = {"classroom": _("Who takes it")}

    def __init__(self, teacher: User, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        quiz = self.instance
        if not quiz.pk:
            self.initial["exam_allows_guests"] = False
        for field in self.fields.values():
            field.show_hidden_initial = bool(quiz.pk)
        self.fields["exam_allows_guests"].help_text = _(
            "A learner could then sit it again under another name. Otherwise it takes accounts, and a "
            "class's name-only members who joined before anyone started it."
        )
        classroom: Any = self.fields["classroom"]
        classroom.queryset = (
            Classroom.objects.managed_by(teacher)
            .filter(Q(archived=False) | Q(pk=quiz.classroom_id))
            .order_by("name")
        )
        classroom.disabled = not _may_move(quiz, teacher)
        classroom.empty_label = _("Anyone with the link")
        # Without a class it would be its author's alone.
        if quiz.classroom and teacher.pk != quiz.teacher_id:
            classroom.empty_label, classroom.required = None, True
        self.fields["minutes"].widget.attrs.update(min=1, max=MAX_MINUTES, placeholder=_("No limit"))
        self.fields["max_attempts"].widget.attrs.update(min=1, max=MAX_ATTEMPTS)
        self.fields["max_attempts"].help_text = _("If empty: one for an exam, any number for practice.")
        if quiz.is_unscheduled:
            self.initial["opens_at"] = None
        for name in ("opens_at", "closes_at"):
            if moment := self.initial.get(name):
                self.initial[name] = moment.replace(second=0, microsecond=0)
            self.fields[name].help_text = _("Time zone: %(zone)s") % {
                "zone": timezone.get_current_timezone_name()
            }
        # Learners have seen practice answers, or been promised that an exam's stay hidden.
        self.fields["mode"].disabled = bool(quiz.pk) and Attempt.objects.counted().filter(quiz=quiz).exists()

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        # What was left as the page showed it may have been changed since, as by "Close now" in another tab.
        for name in data.keys() - set(self.changed_data):
            if self[name].html_initial_name in self.data:
                data[name] = getattr(self.instance, name)
        opens, closes = data.get("opens_at"), data.get("closes_at")
        if opens and closes and closes <= opens != UNSCHEDULED:
            self.add_error("closes_at", _("The quiz must close after it opens."))
        elif closes and not self.instance.pk and closes <= timezone.now():
            self.add_error("closes_at", _("That time has already passed."))
        assessed = data.get("mode") in modes.ASSESSED
        if (
            assessed
            and data.get("reveal") == Quiz.Reveal.CLOSE
            and not closes
            and "closes_at" not in self.errors
        ):
            self.add_error("closes_at", NEEDS_CLOSE)
        if not closes or closes > timezone.now():
            self.instance.planned_close = None
        # An exam shows only its own box.
        if assessed and data.get("exam_allows_guests"):
            data["allow_guests"] = True
        return data


class OpenNowForm(forms.Form):
    """Unless it is given another, the quiz keeps a closing time that is still to come."""

    closes_at = LocalTimeField(label=_("New closing time"), required=False)

    def __init__(self, quiz: Quiz, *args: Any) -> None:
        super().__init__(*args)
        self.quiz, self.label_suffix = quiz, ""

    def clean_closes_at(self) -> datetime | None:
        closes = self.cleaned_data["closes_at"] or controls.remaining_close(self.quiz)
        if closes and closes <= timezone.now():
            raise forms.ValidationError(_("That time has already passed."))
        if not closes and self.quiz.withholds_answers and self.quiz.reveal == Quiz.Reveal.CLOSE:
            raise forms.ValidationError(NEEDS_CLOSE)
        return closes


class NewQuizForm(QuizForm):
    question = forms.ModelMultipleChoiceField(
        Question.objects.none(),
        error_messages={
            "required": _("Tick at least one question."),
            "invalid_choice": _(
                "One of the questions is no longer approved. Check the list and publish again."
            ),
        },
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        question: Any = self.fields["question"]
        question.queryset = Question.objects.approved_for(self.instance.teacher).order_by("pk")

    def clean_question(self) -> list[Question]:
        questions = list(self.cleaned_data["question"])
        if len(questions) > MAX_QUESTIONS:
            raise forms.ValidationError(
                _("A quiz holds at most %(limit)s questions.") % {"limit": MAX_QUESTIONS}
            )
        return questions


class ExtraTimeForm(forms.Form):
    learner = forms.TypedChoiceField(label=_("Learner"), coerce=lambda pk: User.objects.get(pk=pk))
    minutes = forms.IntegerField(label=_("Extra minutes"), min_value=0, max_value=MAX_MINUTES)

    def __init__(self, quiz: Quiz, *args: Any) -> None:
        super().__init__(*args)
        self.names = {row.learner.pk: row.name for row in results.roster(quiz)}
        learner: Any = self.fields["learner"]
        learner.choices = list(self.names.items())


class ReopenForm(forms.Form):
    minutes = forms.IntegerField(label=_("Minutes from now"), min_value=1, max_value=MAX_MINUTES, initial=10)


class LateAnswersForm(forms.Form):
    action = forms.RegexField(r"^(accept|accept-in-time|decline)$")
    attempt = forms.IntegerField(required=False, min_value=1, max_value=2**63 - 1)
    # The newest late answer that the page showed. The teacher has not seen any that came after it.
    seen = forms.IntegerField(min_value=1, max_value=2**63 - 1)


class RegradeForm(forms.Form):
    change = forms.RegexField(r"^(void|restore|(accept|withdraw) [0-3])$")
    note = forms.CharField(required=False, max_length=200)

    def apply(self, question: QuizQuestion, teacher: User) -> Regrade | None:
        action, _space, option = self.cleaned_data["change"].partition(" ")
        return regrading.regrade(
            question, action, int(option) if option else None, teacher, self.cleaned_data["note"]
        )


class CodeForm(forms.Form):
    code = forms.CharField(
        label=_("Code"),
        max_length=40,
        widget=forms.TextInput(
            {
                "autocomplete": "off",
                "autocapitalize": "characters",
                "spellcheck": "false",
                "class": "code-input",
            }
        ),
    )


class ReportForm(forms.Form):
    position = forms.IntegerField(min_value=0, max_value=MAX_QUESTIONS)
    note = forms.CharField(required=False, max_length=MAX_REPORT)
