"""The bank's forms."""

import re
import unicodedata
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from common import tables
from common.errors import UserError
from common.messages import translated
from lexicon.dictionary.words import LEVELS
from quizgen.accounts.models import User
from quizgen.items import kinds
from quizgen.items.item import Item
from quizgen.questions import labels, making, writing
from quizgen.questions.markup import bracketed
from quizgen.questions.models import Batch, Question, QuestionQuerySet, Tag
from quizgen.questions.review.swaps import second_answers

JAPANESE = {"lang": "ja"}
LEVEL_CHOICES = [(level, level) for level in LEVELS]
KIND_CHOICES = list(labels.KINDS.items())
NUMBERS = (1, 2, 3, 4)
MAX_TAGS = 20
MAX_TAG_LENGTH = 40


def contents(upload: UploadedFile) -> tuple[bytes, str]:
    """Enough of an upload for `common.tables` to read it or refuse it, and its name."""
    return upload.read(tables.MAX_MEGABYTES * 2**20 + 1), str(upload.name)


def pasted_or_uploaded(text: str, upload: UploadedFile | None, name: str) -> tuple[bytes, str]:
    """As `contents` gives a file. `name` is what a message calls the text."""
    if text and upload:
        raise UserError("There is both pasted text and a file. Use one of them.")
    return contents(upload) if upload else (text.encode("utf-8-sig"), name)


def question_ids(given: list[str]) -> list[int]:
    """One that is malformed names no question."""
    return [int(pk) if pk.isdecimal() and len(pk) < 19 else 0 for pk in given]


class TagsField(forms.CharField):
    def clean(self, value: Any) -> list[str]:
        text = unicodedata.normalize("NFKC", super().clean(value))
        names = [name for part in re.split("[,、;]", text) if (name := " ".join(part.split()).lstrip("#"))]
        if len(names) > MAX_TAGS or any(len(name) > MAX_TAG_LENGTH for name in names):
            raise forms.ValidationError(gettext("Use at most 20 tags, of at most 40 characters each."))
        return list(dict.fromkeys(names))


class QuestionForm(forms.Form):
    kind = forms.ChoiceField(
        label=_("Kind"), required=False, choices=[("", _("Tell from the question")), *KIND_CHOICES]
    )
    instruction = forms.CharField(
        label=_("Instruction"),
        required=False,
        widget=forms.TextInput(JAPANESE | {"placeholder": _("The exam's own")}),
    )
    explanation = forms.CharField(
        label=_("Explanation, shown with the answer"), required=False, widget=forms.Textarea({"rows": 2})
    )
    sentence = forms.CharField(
        label=_("Sentence"),
        required=False,
        widget=forms.TextInput(JAPANESE | {"autofocus": True, "placeholder": "休んだ【訳】を先生に話した。"}),
        help_text=_(
            "Put the word between 【 and 】, or write （　　） for a blank. "
            "Furigana goes after its kanji: 訳《わけ》 or 訳(わけ). "
            "Leave this empty to ask about the word alone."
        ),
    )
    word = forms.CharField(label=_("Word"), required=False, widget=forms.TextInput(JAPANESE))
    meaning = forms.CharField(label=_("Meaning"), required=False, max_length=300)
    answer = forms.TypedChoiceField(
        choices=[(number - 1, number) for number in NUMBERS],
        coerce=int,
        widget=forms.RadioSelect,
        error_messages={"required": _("Mark the answer.")},
    )
    level = forms.ChoiceField(label=_("Level"), required=False, choices=[("", "—"), *LEVEL_CHOICES])
    tags = TagsField(
        label=_("Tags"), required=False, widget=forms.TextInput({"placeholder": _("Lesson 3, verbs")})
    )

    item: Item

    def __init__(self, *args: Any, question: Question | None = None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.label_suffix = ""
        self.question = question
        for number in NUMBERS:
            option = {"aria-label": gettext("Option %(number)d") % {"number": number}}
            meaning = {"aria-label": gettext("Meaning of option %(number)d") % {"number": number}}
            self.fields[f"option{number}"] = forms.CharField(widget=forms.TextInput(JAPANESE | option))
            self.fields[f"meaning{number}"] = forms.CharField(
                required=False,
                max_length=300,
                widget=forms.TextInput(meaning | {"placeholder": _("Meaning")}),
            )

    @classmethod
    def of(cls, question: Question) -> "QuestionForm":
        tags = ", ".join(tag.name for tag in question.tags.all())
        return cls(initial=cls.filled_in(question.item) | {"tags": tags}, question=question)

    @staticmethod
    def filled_in(item: Item) -> dict[str, Any]:
        initial = {
            "kind": item.kind,
            "instruction": kinds.layout(item).instruction,
            "explanation": item.explanation,
            "sentence": bracketed(item) if item.sentence else "",
            "word": item.target if item.sentence else item.stem.marked_target,
            "meaning": item.meaning,
            "answer": item.answer,
            "level": item.level,
        }
        for number, option in enumerate(item.options, 1):
            initial |= {f"option{number}": option.marked, f"meaning{number}": option.meaning}
        return initial

    def rows(self) -> Iterator[tuple[Any, forms.BoundField, forms.BoundField]]:
        for number, radio in enumerate(self["answer"].subwidgets, 1):
            yield radio, self[f"option{number}"], self[f"meaning{number}"]

    def clean(self) -> None:
        if self.errors:
            return
        data = self.cleaned_data
        typed = writing.Typed(
            word=data["word"],
            sentence=data["sentence"],
            options=[data[f"option{number}"] for number in NUMBERS],
            answer=data["answer"],
            level=data["level"],
            meaning=data["meaning"],
            option_meanings=tuple(data[f"meaning{number}"] for number in NUMBERS),
            kind=data["kind"],
            instruction=data["instruction"],
            explanation=data["explanation"],
        )
        old = self.question.item if self.question else None
        maker = making.maker_behind(self.question)
        try:
            self.item = writing.compose(typed, making.lexicon(), maker, old)
            self.second_answers = second_answers(self.item, maker.revise(self.item)) if maker else {}
        except UserError as error:
            raise forms.ValidationError(translated(error)) from error


class ImportForm(forms.Form):
    file = forms.FileField(label=_("File"), widget=forms.FileInput({"accept": ".csv,.tsv,.txt,.xlsx,.docx"}))
    tags = TagsField(label=_("Tags for all of them"), required=False)


class BankFilter(forms.Form):
    q = forms.CharField(
        label=_("Search"),
        required=False,
        widget=forms.SearchInput({"placeholder": _("A word, reading or meaning")}),
    )
    level = forms.ChoiceField(label=_("Level"), required=False, choices=[("", _("Any")), *LEVEL_CHOICES])
    kind = forms.ChoiceField(label=_("Kind"), required=False, choices=[("", _("Any")), *KIND_CHOICES])
    status = forms.ChoiceField(
        label=_("Status"), required=False, choices=[("", _("Any")), *Question.Status.choices]
    )
    tag = forms.ChoiceField(label=_("Tag"), required=False)
    batch = forms.IntegerField(required=False, min_value=0, max_value=2**62, widget=forms.HiddenInput)
    # When a visit to the review screen began, in seconds since 1970.
    since = forms.FloatField(required=False, min_value=0, max_value=2**33, widget=forms.HiddenInput)
    question = forms.Field(required=False, widget=forms.MultipleHiddenInput)

    def __init__(self, query: QueryDict, user: User) -> None:
        super().__init__(query)
        self.user = user
        tags = Tag.objects.filter(questions__in=self.within()).distinct()
        self.fields["tag"].choices = [("", _("Any")), *((tag.name, tag.name) for tag in tags)]  # type: ignore[attr-defined]

    def within(self) -> QuestionQuerySet:
        return Question.objects.of(self.user)

    def clean_question(self) -> list[int]:
        return question_ids(self.cleaned_data["question"] or [])

    def is_narrowed(self) -> bool:
        return not self.is_valid() or any(self.cleaned_data.values())

    def questions(self) -> QuestionQuerySet:
        if not self.is_valid():
            return Question.objects.none()
        data = self.cleaned_data
        found = self.within()
        if data["question"]:
            # Ticks may come from several searches, and so outrank the present one.
            return found.filter(pk__in=data["question"])
        if data["since"]:
            found = found.filter(changed_at__gte=datetime.fromtimestamp(data["since"], UTC))
        lookups = {name: name for name in ("level", "kind", "status")} | {
            "tag": "tags__name",
            "batch": "batch__pk",
        }
        return found.search(data["q"]).filter(**{lookups[name]: data[name] for name in lookups if data[name]})

    def chosen_batch(self) -> Batch | None:
        return self.user.batches.filter(pk=self.cleaned_data.get("batch") or 0).first()

    def title(self, items: list[Item]) -> str:
        data, batch = self.cleaned_data, self.chosen_batch()
        return " ".join(
            filter(None, [data["level"], data["tag"], batch.title if batch else "", kinds.title(items)])
        )
