"""The form on which a teacher orders questions."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from pathlib import PurePath
from typing import Any, TypeVar

from django import forms
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from common.errors import UserError
from common.messages import translated
from embeddings.models import VectorModel
from quizgen.accounts.models import User
from quizgen.items.item import DEFAULT_KIND
from quizgen.maker.order import Asked, Order
from quizgen.maker.words import fields
from quizgen.questions import field_source, labels, making, passages, topics
from quizgen.questions.forms import LEVEL_CHOICES, pasted_or_uploaded
from quizgen.questions.labels import DIFFICULTIES, PARTS_OF_SPEECH
from quizgen.questions.models import Question
from quizgen.questions.review.feedback import feedback_of
from quizgen.questions.wordlists import lines

MAX_COUNT = 500
Read = TypeVar("Read")
_TABLES = ".txt,.csv,.tsv,.xlsx,.docx"


# The field in which each source's kinds are ticked.
TICKS = {"level": "kinds", "field": "field_kinds", "words": "mix"}


def _kinds_field(initial: Iterable[str], without: str = "") -> forms.MultipleChoiceField:
    return forms.MultipleChoiceField(
        label=_("Kinds of question"),
        choices=[choice for choice in labels.KINDS.items() if choice[0] != without],
        initial=list(initial),
        required=False,
        widget=forms.CheckboxSelectMultiple({"class": "kinds"}),
    )


class SettingsForm(forms.Form):
    """What an order says, whatever its words come from."""

    count = forms.IntegerField(
        label=_("Number of questions"),
        required=False,
        min_value=1,
        max_value=MAX_COUNT,
        widget=forms.NumberInput({"placeholder": making.DEFAULT_COUNT, "data-all": _("All")}),
    )
    difficulty = forms.ChoiceField(
        label=_("Difficulty"), choices=DIFFICULTIES.items(), initial="standard", required=False
    )
    model = forms.ModelChoiceField(
        VectorModel.objects.for_teachers(), label=_("Model"), empty_label=None, required=False
    )
    seed = forms.IntegerField(
        label=_("Seed"),
        required=False,
        min_value=0,
        max_value=2**63 - 1,
        widget=forms.NumberInput({"placeholder": _("Random")}),
    )
    mix = _kinds_field(labels.KINDS)
    class_level = forms.ChoiceField(
        label=_("The class's level"), choices=[("", _("Tell from the words")), *LEVEL_CHOICES], required=False
    )
    word_only = forms.BooleanField(label=_("Words alone, without sentences"), required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.label_suffix = ""

    def clean_model(self) -> VectorModel:
        model = self.cleaned_data["model"] or VectorModel.objects.default()
        if not model:
            raise forms.ValidationError(gettext("There is no model to use. Ask an admin to offer one."))
        return model

    def asked(self) -> int | None:
        """A list or a passage gives a question for every word, unless a number is given."""
        open_ended = self.cleaned_data.get("source") in ("level", "topic", "field")
        open_ended &= not self.cleaned_data.get("field_words") or self.cleaned_data["source"] != "field"
        return self.cleaned_data["count"] or (making.DEFAULT_COUNT if open_ended else None)

    def ticked(self) -> tuple[str, ...]:
        name = TICKS.get(self.cleaned_data.get("source", ""), "mix")
        if "ticks" in self.data and not self.cleaned_data.get(name):
            raise UserError("Tick at least one kind of question.")
        return tuple(self.cleaned_data.get(name) or self.fields[name].initial)

    def order(self, teacher: User, **targets: Any) -> Order:
        data = self.cleaned_data
        order = Order(
            kinds=self.ticked(),
            count=self.asked(),
            seed=making.new_seed() if data["seed"] is None else data["seed"],
            difficulty=data["difficulty"] or "standard",
            word_only=data["word_only"],
            feedback=feedback_of(teacher),
            **targets,
        )
        if data.get("source") == "level":
            return order
        order = replace(order, class_level=order.class_level or data["class_level"])
        return making.maker_for(data["model"]).for_class(order, MAX_COUNT)


class OrderForm(SettingsForm):
    source = forms.ChoiceField(
        choices=[
            ("level", _("JLPT level")),
            ("words", _("Word list")),
            ("passage", _("Passage")),
            ("topic", _("Topic")),
            ("field", pgettext_lazy("source of words", "Field")),
        ],
        initial="level",
        widget=forms.RadioSelect,
    )
    level = forms.ChoiceField(label=_("Level"), choices=LEVEL_CHOICES, initial="N3", required=False)
    kinds = _kinds_field([DEFAULT_KIND], without="term")
    pos = forms.ChoiceField(
        label=_("Part of speech"), choices=[("", _("Any")), *PARTS_OF_SPEECH.items()], required=False
    )
    words = forms.CharField(
        label=_("Words to ask about"),
        required=False,
        widget=forms.Textarea({"lang": "ja", "rows": 6, "placeholder": "準備\nたちまち\n人気（にんき）"}),
        help_text=_(
            "One on each line, or pasted from a spreadsheet. Numbers, readings and meanings may stay."
        ),
    )
    words_file = forms.FileField(
        label=_("Or a text, Word, CSV or xlsx file"),
        required=False,
        widget=forms.FileInput({"accept": _TABLES}),
    )
    passage = forms.CharField(
        label=_("Your text"),
        required=False,
        widget=forms.Textarea({"lang": "ja", "rows": 8}),
        help_text=_(
            "The questions are on its harder words, and it can be printed with them."
            " Up to 100,000 characters, which give at most 500 questions."
        ),
    )
    passage_file = forms.FileField(
        label=_("Or a text, Word, CSV or xlsx file"),
        required=False,
        widget=forms.FileInput({"accept": _TABLES}),
    )
    topic = forms.CharField(required=False)
    topic_search = forms.CharField(required=False)
    field_model: forms.ModelChoiceField = forms.ModelChoiceField(
        None, label=_("Model"), empty_label=None, required=False
    )
    field_level = forms.ChoiceField(
        label=_("Words up to"), choices=[("", _("Any")), *LEVEL_CHOICES], required=False
    )
    field_sorting = forms.ChoiceField(
        label=_("First come"),
        choices=[("", _("The most characteristic")), ("hard", _("The hardest")), ("easy", _("The easiest"))],
        required=False,
    )
    field_words = forms.Field(required=False, widget=forms.MultipleHiddenInput)
    field_kinds = _kinds_field(fields.KINDS)

    def __init__(self, *args: Any, teacher: User, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        offered = VectorModel.objects.for_teachers()
        with_fields = offered.filter(pk__in=[model.pk for model in offered if model.has_field])
        self.fields["field_model"].queryset = with_fields  # type: ignore[attr-defined]
        self.teacher = teacher
        self.targets: dict[str, Any] = {}
        self.lines: list[lines.Line] = []
        self.title = ""

    def clean(self) -> None:
        if self.errors:
            return
        data = self.cleaned_data
        try:
            kinds = self.ticked()
            if data["source"] == "level":
                self.targets = {"level": data["level"], "pos": data["pos"], "in_bank": self._in_bank()}
                self.title = f"{data['level']} {PARTS_OF_SPEECH.get(data['pos'], '')}".strip()
            elif data["source"] == "words":
                self.lines = self._read(
                    "words", partial(lines.read, lexicon=making.lexicon()), gettext("The list")
                )
                self.title = self.title or lines.title(self.lines)
            elif data["source"] == "passage":
                passage = self._read("passage", passages.read, gettext("The passage"))
                self.targets = {"passage": passage}
                self.title = self.title or " ".join(passage[:40].split())[:16] + "…"
            elif data["source"] == "field":
                self.targets = {"words": self._field_words(kinds), **field_source.ORDER}
            else:
                self.targets = {"words": self._topic_words()}
        except UserError as error:
            raise forms.ValidationError(translated(error)) from error

    def _read(self, field: str, read: Callable[[bytes, str], Read], name: str) -> Read:
        text, upload = self.cleaned_data[field], self.cleaned_data[f"{field}_file"]
        if not (text or upload):
            raise UserError("Paste some text or choose a file.")
        given = pasted_or_uploaded(text, upload, name)
        if upload:
            self.title = PurePath(upload.name).stem
        return read(*given)

    def _in_bank(self) -> frozenset[str]:
        return Question.objects.words_of(self.teacher, self.cleaned_data.get("seed"))

    def _unwanted(self) -> frozenset[str]:
        """A word that was rejected for one kind may still get another."""
        taught = feedback_of(self.teacher)
        name = TICKS.get(self.cleaned_data.get("source", ""), "mix")
        kinds = self.cleaned_data.get(name) or self.fields[name].initial
        skipped = (taught[kind].skip_targets if kind in taught else frozenset() for kind in kinds)
        return self._in_bank() | frozenset.intersection(*skipped)

    def field_rows(self) -> list[field_source.Row]:
        data = self.cleaned_data
        if not data.get("field_model"):
            raise UserError("Choose a model that has a field.")
        maker = making.maker_for(data["field_model"])
        return field_source.rows(
            maker, self._unwanted(), data.get("field_level", ""), data.get("field_sorting", "")
        )

    def _field_words(self, kinds: tuple[str, ...]) -> list[Asked]:
        data, listed = self.cleaned_data, [row.word for row in self.field_rows()]
        data["model"], self.title = data["field_model"], data["field_model"].name
        if not data["field_words"] and (kinds != ("term",) or data["field_level"]):
            return listed
        words = field_source.asked(making.maker_for(data["model"]), kinds, data["field_words"] or ())
        unwanted = () if data["field_words"] else self._unwanted()
        return [word for word in words if word.text not in unwanted]

    def topics(self) -> topics.Topics:
        """As this teacher would get them, with the settings that are valid so far."""
        dictionary, data = making.concepts(), self.cleaned_data
        if not dictionary or "model" not in data:
            raise UserError("Choose a topic.")
        order = Order(kinds=tuple(data.get("mix") or labels.KINDS), class_level=data.get("class_level", ""))
        searched = data.get("topic_search", "").strip()[:50]
        return topics.Topics(dictionary, making.maker_for(data["model"]), order, self._unwanted(), searched)

    def _topic_words(self) -> list[Asked]:
        if not (topic := self.cleaned_data["topic"]):
            raise UserError("Choose a topic.")
        own = self.topics()
        self.title = own.describe(topic).label.split("・")[0]
        if not (words := own.asked(topic)):
            raise UserError(
                "This topic has no words at this level that are new to your bank. Choose another."
            )
        return words
