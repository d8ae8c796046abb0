from typing import Any

from django import forms
from django.db.models import Q
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from lexicon.dictionary.words import LEVELS
from quizgen.questions import making
from quizgen.questions.forms import pasted_or_uploaded
from quizgen.questions.wordlists import lines
from quizgen.study import sources
from quizgen.study.models import Plan

GOALS = (10, 20, 40, 80)


class PlanForm(forms.Form):
    source = forms.ChoiceField(required=False)
    goal = forms.TypedChoiceField(coerce=int, choices=[(goal, goal) for goal in GOALS], required=False)
    furigana = forms.TypedChoiceField(coerce=int, choices=[(0, 0), (1, 1)], required=False, empty_value=None)

    def __init__(self, data: Any, plan: Plan) -> None:
        super().__init__(data)
        self.plan, self.goals = plan, GOALS
        self.levels = {level: level for level in LEVELS}
        lists = sources.lists_of(plan.learner).filter(Q(classroom__archived=False) | Q(pk=plan.study_list_id))
        self.lists = {f"list-{one.pk}": one for one in lists.select_related("classroom")}
        self.fields_of_study = {f"field-{one.pk}": one for one in sources.fields()}
        offered = self.levels | self.lists | self.fields_of_study
        self.fields["source"].choices = [(name, name) for name in ("review", *offered)]  # type: ignore[attr-defined]
        own = plan.level or plan.study_list or plan.field
        self.chosen = next(
            (name for name, source in offered.items() if source == own), "review" * bool(plan.pk)
        )

    def save(self) -> None:
        """Whatever was not sent stays as it is."""
        data = self.cleaned_data
        changes = {"goal": data["goal"]} if data["goal"] else {}
        if data["furigana"] is not None:
            changes["furigana"] = bool(data["furigana"])
        if (source := data["source"]) and source != self.chosen:
            changes |= {
                "level": self.levels.get(source, ""),
                "study_list": self.lists.get(source),
                "field": self.fields_of_study.get(source),
                "position": 0,
            }
            self.plan.learner.turns.filter(day=None, is_new=True).delete()
        Plan.objects.update_or_create(learner=self.plan.learner, defaults=changes)


class ListForm(forms.Form):
    title = forms.CharField(label=_("Title"), max_length=200, required=False)
    words = forms.CharField(
        label=_("Words to study"),
        required=False,
        widget=forms.Textarea({"lang": "ja", "rows": 6, "placeholder": "準備\nたちまち\n人気（にんき）"}),
        help_text=_(
            "One on each line, or pasted from a spreadsheet. Numbers, readings and meanings may stay."
        ),
    )
    file = forms.FileField(
        label=_("Or a text, Word, CSV or xlsx file"),
        required=False,
        widget=forms.FileInput({"accept": ".txt,.csv,.tsv,.xlsx,.docx"}),
    )
    bank = forms.BooleanField(
        label_suffix="",
        label=_("Also ask the approved questions in my bank on these words"),
        help_text=_(
            "Those in an exam wait for its answers. Leave this off if you keep some for a paper test."
        ),
        required=False,
    )

    def read(self) -> list[lines.Line]:
        text, upload = self.cleaned_data["words"], self.cleaned_data["file"]
        if not (text or upload):
            return []
        data, name = pasted_or_uploaded(text, upload, gettext("The list"))
        return lines.read(data, name, making.lexicon())
