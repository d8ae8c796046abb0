"""The form on which a teacher orders questions."""

from collections.abc import Callable
from pathlib import PurePath
from typing import Any, TypeVar

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from embeddings.concepts import topics
from embeddings.models import VectorModel
from jobs.errors import UserError
from jobs.messages import translated
from quizgen.questions import making, passages, wordlists
from quizgen.questions.forms import LEVEL_CHOICES, contents
from quizgen.questions.maker.order import Lessons, Order
from quizgen.questions.wording import DIFFICULTIES, PARTS_OF_SPEECH

MAX_COUNT = 500
Read = TypeVar("Read")
_TABLES = ".txt,.csv,.tsv,.xlsx"


class OrderForm(forms.Form):
    source = forms.ChoiceField(
        choices=[
            ("level", _("JLPT level")),
            ("words", _("Word list")),
            ("passage", _("Passage")),
            ("topic", _("Topic")),
        ],
        initial="level",
        widget=forms.RadioSelect,
    )
    level = forms.ChoiceField(label=_("Level"), choices=LEVEL_CHOICES, initial="N3", required=False)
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
        label=_("Or a text, CSV or xlsx file"), required=False, widget=forms.FileInput({"accept": _TABLES})
    )
    passage = forms.CharField(
        label=_("Your text"),
        required=False,
        widget=forms.Textarea({"lang": "ja", "rows": 8}),
        help_text=_("The questions use the text's own sentences."),
    )
    passage_file = forms.FileField(
        label=_("Or a text, CSV or xlsx file"), required=False, widget=forms.FileInput({"accept": _TABLES})
    )
    topic = forms.CharField(required=False)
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
    word_only = forms.BooleanField(label=_("Words alone, without sentences"), required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.label_suffix = ""
        self._targets: dict[str, Any] = {}
        self._subject = ""

    def clean(self) -> None:
        if self.errors:
            return
        data = self.cleaned_data
        data["model"] = data["model"] or VectorModel.objects.default()
        if not data["model"]:
            raise forms.ValidationError(gettext("There is no model to use. Ask an admin to offer one."))
        try:
            if data["source"] == "level":
                self._targets = {"level": data["level"], "pos": data["pos"]}
                self._subject = f"{data['level']} {PARTS_OF_SPEECH.get(data['pos'], '')}".strip()
            elif data["source"] == "words":
                words = self._read("words", wordlists.read, gettext("The list"))
                self._targets = {"words": tuple(words)}
                self._subject = self._subject or "、".join(words[:3]) + "…" * (len(words) > 3)
            elif data["source"] == "passage":
                passage = self._read("passage", passages.read, gettext("The passage"))
                self._targets = {"passage": passage}
                self._subject = self._subject or passage.split("\n")[0][:16] + "…"
            else:
                self._targets = {"words": self._topic_words()}
        except UserError as error:
            raise forms.ValidationError(translated(error)) from error

    def _read(self, field: str, read: Callable[[bytes, str], Read], name: str) -> Read:
        text, upload = self.cleaned_data[field], self.cleaned_data[f"{field}_file"]
        if text and upload:
            raise UserError("There is both pasted text and a file. Use one of them.")
        if upload:
            self._subject = PurePath(upload.name).stem
            return read(*contents(upload))
        if not text:
            raise UserError("Paste some text or choose a file.")
        return read(text.encode("utf-8-sig"), name)

    def _topic_words(self) -> tuple[str, ...]:
        dictionary, data = making.concepts(), self.cleaned_data
        if not dictionary or not data["topic"]:
            raise UserError("Choose a topic.")
        vectors = data["model"].vectors()
        self._subject = topics.describe(dictionary, data["topic"], vectors).label
        lexicon = making.lexicon()
        listed = {entry.key for entry in lexicon.entries if entry.level and entry.pos}
        keys = topics.topic_words(dictionary, data["topic"], vectors, among=listed)
        if not keys:
            raise UserError("This topic has no JLPT words that the model knows. Choose a wider one.")
        return tuple(lexicon.with_key(key)[0].spelling for key in keys)

    def asked(self) -> int | None:
        """A list or a passage gives a question for every word, unless a number is given."""
        open_ended = self.cleaned_data["source"] in ("level", "topic")
        return self.cleaned_data["count"] or (making.DEFAULT_COUNT if open_ended else None)

    def order(self, lessons: Lessons) -> Order:
        data = self.cleaned_data
        return Order(
            count=self.asked() or MAX_COUNT,
            seed=making.new_seed() if data["seed"] is None else data["seed"],
            difficulty=data["difficulty"] or "standard",
            word_only=data["word_only"],
            lessons=lessons,
            **self._targets,
        )

    def title(self) -> str:
        return self._subject
