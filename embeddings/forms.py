from typing import Any

from django import forms
from django.conf import settings
from django.utils.translation import gettext_lazy as _

from common import tables
from common.errors import UserError
from common.messages import translated
from corpora import names, titles
from corpora.forms import as_form_error
from corpora.models import NAME_LENGTH, Corpus, Selection
from corpora.rules import MAX_SEED, require_whole, some_articles
from corpora.wikimedia import service as wikimedia
from corpora.wikimedia.forms import ContactForm
from embeddings.concepts import dictionary
from embeddings.lab import subsets
from embeddings.lab.service import read_benchmark
from embeddings.models import Benchmark, VectorModel
from embeddings.service import category_rules
from embeddings.trainer import training
from jobs.inbox import FilesForm

PRESETS = [
    ("default", _("Recommended: quick, and refined with dictionaries")),
    ("paper", _("The paper’s settings (Toyota), unrefined")),
]
STEPS = {
    "centre": _("Centre: remove what all words have in common"),
    "retrofit": _("Retrofit: move words toward their dictionary synonyms"),
    "synonyms": _("Retrofit, and estimate missing common words from their synonyms"),
    "children": _("Estimate missing words from their child concepts"),
}


class PlainLabels(forms.Form):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.label_suffix = ""


class NewModelForm(PlainLabels):
    name = forms.CharField(label=_("Name of the new model"), max_length=NAME_LENGTH)

    def clean_name(self) -> str:
        with as_form_error():
            return names.check(self.cleaned_data["name"], VectorModel)


def _setting(name: str, label: Any) -> forms.IntegerField:
    low, high = training.RANGES[name]
    return forms.IntegerField(label=label, min_value=low, max_value=high, required=False)


class TrainingSettingsForm(PlainLabels):
    preset = forms.ChoiceField(
        label=_("Preset"), choices=PRESETS, initial="default", widget=forms.RadioSelect
    )
    dimensions = _setting("dimensions", _("Dimensions"))
    window = _setting("window", _("Window"))
    min_count = _setting("min_count", _("Minimum count"))
    epochs = _setting("epochs", _("Epochs"))
    seed = _setting("seed", _("Seed"))

    def setting_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in training.RANGES]

    def changes(self) -> dict[str, int]:
        return {
            name: self.cleaned_data[name] for name in training.RANGES if self.cleaned_data[name] is not None
        }


class TrainForm(NewModelForm, TrainingSettingsForm):
    selection = forms.ModelChoiceField(Selection.objects.all(), label=_("Selection"), empty_label=None)
    from_nothing = forms.BooleanField(
        label=_("Start from nothing"),
        help_text=_(
            "Otherwise the model starts from the starter, and knows its words too. "
            "The paper’s settings, and other dimensions than 200, always start from nothing."
        ),
        required=False,
    )


def _label(corpus: Corpus) -> str:
    if not (limit := corpus.limit):
        return _("The corpus %(name)s") % {"name": corpus.name}
    categories = ", ".join([*limit.include, *(f"−{name}" for name in limit.exclude)])
    return _("The corpus %(name)s (only %(categories)s)") % {"name": corpus.name, "categories": categories}


class CategoryModelForm(PlainLabels, FilesForm):
    files_required = False
    tokens = 0
    category = forms.CharField(
        label=_("Category"), max_length=255, widget=forms.TextInput({"lang": "ja", "placeholder": "介護"})
    )
    depth = forms.IntegerField(
        label=_("Levels of subcategories"),
        min_value=0,
        max_value=wikimedia.MAX_DEPTH,
        initial=3,
        help_text=_("Deeper gives more text, and drifts further from the topic."),
    )
    text = forms.ChoiceField(label=_("Take the articles from"), widget=forms.RadioSelect)
    contact = forms.CharField(label=_("Your email or web address"), max_length=200, required=False)
    name = forms.CharField(
        label=_("Name of the new model"),
        max_length=NAME_LENGTH,
        required=False,
        help_text=_("Leave it empty for the category’s name."),
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.corpora = {str(corpus.pk): corpus for corpus in Corpus.objects.filter(categories__gt=0)}
        sources = [
            *((key, _label(own)) for key, own in self.corpora.items()),
            ("wikipedia", _("Japanese Wikipedia, fetched now (up to 5,000 articles)")),
            ("files", _("A dump’s files")),
        ]
        self.fields["text"].choices = sources  # type: ignore[attr-defined]
        whole = (key for key, own in self.corpora.items() if not own.limit)
        self.fields["text"].initial = next(whole, "wikipedia")
        self.fields["contact"].help_text = ContactForm.base_fields["contact"].help_text

    def clean(self) -> dict[str, Any]:
        values = self.cleaned_data
        self.files_required = values.get("text") == "files"
        super().clean()
        if self.errors:
            return values
        with as_form_error():
            name = values["name"] or titles.without_prefix(values["category"])
            values["name"] = names.check(name, VectorModel)
            if corpus := self.corpora.get(values["text"]):
                rules = category_rules(values["category"], values["depth"])
                require_whole(corpus.store(), rules)
                self.tokens = some_articles(corpus.store(), rules).tokens
            elif values["text"] == "wikipedia":
                wikimedia.check_contact(values["contact"])
        return values

    def params(self) -> dict[str, Any]:
        """For `service.from_category`. Call it once: it stores the uploads."""
        values = self.cleaned_data
        params = {name: values[name] for name in ("name", "category", "depth")}
        if corpus := self.corpora.get(values["text"]):
            return params | {"corpus": corpus.name}
        return params | ({"files": self.paths()} if self.files_required else {"contact": values["contact"]})


class FieldForm(PlainLabels):
    selections = forms.ModelMultipleChoiceField(
        Selection.objects.all(), label=_("Selection"), widget=forms.CheckboxSelectMultiple
    )


class RefineForm(NewModelForm):
    steps = forms.MultipleChoiceField(
        label=_("Steps"), widget=forms.CheckboxSelectMultiple, initial=["centre", "retrofit"]
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        has_concepts = dictionary.location(settings.DATA_DIR).exists()
        offered = [pair for pair in STEPS.items() if has_concepts or pair[0] != "children"]
        self.fields["steps"].choices = offered  # type: ignore[attr-defined]


class ImportForm(NewModelForm, FilesForm):
    max_files = 1


class ConceptFilesForm(PlainLabels, FilesForm):
    pass


class WordModelForm(PlainLabels):
    model = forms.ModelChoiceField(VectorModel.objects.all(), label=_("Model"), empty_label=None)


class ExaminationForm(PlainLabels):
    questions = forms.ModelChoiceField(
        Benchmark.objects.filter(kind=Benchmark.Kind.QUESTIONS).defer("rows"),
        label=_("Questions"),
        empty_label=_("The bundled questions"),
        required=False,
    )
    pairs = forms.ModelChoiceField(
        Benchmark.objects.filter(kind=Benchmark.Kind.PAIRS).defer("rows"),
        label=_("Word pairs"),
        empty_label=_("No pairs"),
        required=False,
    )

    def benchmarks(self) -> dict[str, Any]:
        return {name: getattr(self.cleaned_data[name], "pk", None) for name in ("questions", "pairs")}


class CompareForm(ExaminationForm):
    field_order = ["models"]
    models = forms.ModelMultipleChoiceField(
        VectorModel.objects.all(), label=_("Models"), widget=forms.CheckboxSelectMultiple
    )
    raw = forms.BooleanField(label=_("Also score the vectors before refinement"), required=False)


class SubsetsForm(ExaminationForm):
    field_order = ["corpus", "groups", "preset", "seed"]
    corpus = forms.ModelChoiceField(Corpus.objects.all(), label=_("Corpus"), empty_label=None)
    groups = forms.CharField(
        label=_("Categories to test"),
        help_text=_(
            "One a line; join a combination with +, as in 科学+技術. "
            "Leave it empty for the paper’s ten subjects and three combinations of them."
        ),
        widget=forms.Textarea({"rows": 3, "lang": "ja"}),
        max_length=10_000,
        required=False,
    )
    preset = forms.ChoiceField(label=_("Preset"), choices=PRESETS, initial="paper")
    seed = forms.IntegerField(label=_("Seed"), min_value=0, max_value=MAX_SEED, initial=1)

    def clean_groups(self) -> list[list[str]] | None:
        try:
            groups = subsets.parse_groups(self.cleaned_data["groups"].splitlines())
            if corpus := self.cleaned_data.get("corpus"):
                for name in (name for group in groups for name in group):
                    corpus.store().graph.find(name)
        except UserError as error:
            raise forms.ValidationError(translated(error)) from error
        return groups or None


class BenchmarkForm(PlainLabels):
    kind = forms.ChoiceField(label=_("Kind"), choices=Benchmark.Kind.choices)
    file = forms.FileField(
        label=_("File"),
        max_length=200,
        help_text=_(
            "CSV or xlsx, up to 10 MB. Questions have the columns target, correct, wrong1, wrong2, wrong3; "
            "pairs have two words and a score."
        ),
    )

    def clean(self) -> dict[str, Any]:
        kind, file = self.cleaned_data.get("kind"), self.cleaned_data.get("file")
        if kind and file:
            try:
                self.rows = read_benchmark(kind, file.read(tables.MAX_MEGABYTES * 2**20 + 1), file.name)
            except UserError as error:
                self.add_error("file", translated(error))
            if Benchmark.objects.filter(name=file.name).exists():
                self.add_error("file", _("A benchmark has this name already. Delete it, or rename the file."))
        return self.cleaned_data

    def save(self) -> Benchmark:
        name, kind = self.cleaned_data["file"].name, self.cleaned_data["kind"]
        return Benchmark.objects.create(name=name, kind=kind, size=len(self.rows), rows=self.rows)
