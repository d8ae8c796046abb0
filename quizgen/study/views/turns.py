"""The questions of a day. Each reply is a whole page, of which htmx takes the part that changes."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from lexicon import ruby
from lexicon.dictionary.words import LEVELS
from quizgen.accounts.roles import SignedInRequest
from quizgen.classroom.attempts import display, lifecycle
from quizgen.classroom.models import Quiz
from quizgen.maker.sentences import written
from quizgen.questions import markup
from quizgen.questions.arranging import PLACES
from quizgen.questions.models import Concern
from quizgen.study import day as days
from quizgen.study import misses, words
from quizgen.study.day import Day
from quizgen.study.models import Turn
from quizgen.study.progress import Progress
from quizgen.study.views.overview import unstarted_lists


def posted_number(request: HttpRequest, name: str) -> int | None:
    text = request.POST.get(name, "")
    return int(text) if text.isascii() and text.isdecimal() and len(text) < 18 else None


@never_cache
def review(request: SignedInRequest) -> HttpResponse:
    day = Day(request.user)
    if request.method == "POST":
        return _answer(request, day)
    if "HX-Request" not in request.headers:
        misses.collect(request.user, day.limits.keys)
        lifecycle.note_keys_shown(request.user)
    if turn := day.turn():
        face = display.asked(turn.item, day.plan.furigana)
        return render(request, "study/turn.html", {"day": day, "turn": turn, "face": face})
    context = {
        "day": day,
        "progress": Progress(day),
        "lists": unstarted_lists(day),
        "can_go_on": day.plan.going_on != day.date and day.cards.exists(),
        "next_card": day.cards.order_by("due_at").first(),
    }
    return render(request, "study/done.html", context)


def _answer(request: SignedInRequest, day: Day) -> HttpResponse:
    """An answer that comes again, from any tab, gets the feedback of the one that counted."""
    if "go_on" in request.POST:
        day.go_on()
    turn = request.user.turns.exclude(data=None).filter(pk=posted_number(request, "turn") or 0).first()
    if not turn or day.limits.hides_turn(turn):
        return redirect("study:review")
    pick = posted_number(request, "pick")
    if pick not in range(len(turn.item.options)) and request.POST.get("pick") != "none":
        return redirect("study:review")
    days.answer(turn, pick)
    turn.refresh_from_db(fields=["option", "is_right"])
    marked = display.marked(turn.item, PLACES, turn.option, turn.accepted, Quiz.Furigana.ON)
    card = request.user.cards.filter(name=turn.name).first()
    context = {"day": day, "turn": turn, "marked": marked, "example": _example(turn, day)}
    if card and turn.is_right:
        context["days_off"] = (timezone.localdate(card.due_at) - day.date).days
    return render(request, "study/turn.html", context)


def _example(turn: Turn, day: Day) -> tuple[str, str] | None:
    """The wordbook's sentence and its translation, for a question that has no translated one."""
    sense = turn.studied.written
    if not sense or turn.item.stem.translation:
        return None
    sentence, translation = (
        (sense.sentence, sense.english) if sense.sentence else (sense.cloze, sense.translation)
    )
    if not sentence or day.limits.hides_text(ruby.plain(sentence)):
        return None
    before, word, after = map(
        markup.text_html,
        written.printed(written.parts_of(sentence, sense), LEVELS.index(sense.level), sense.spelling),
    )
    return markup.on_page(f"{before}<u>{word}</u>{after}"), translation


@require_POST
def report(request: SignedInRequest, pk: int) -> HttpResponse:
    """A teacher's question also goes back to their review, as it does from a quiz."""
    turn = get_object_or_404(request.user.turns.exclude(data=None), pk=pk)
    note = " ".join(request.POST.get("note", "").replace("\0", "").split())[:300]
    defaults = {"data": turn.data, "note": note}
    is_new = request.user.study_reports.get_or_create(defaults=defaults, family=words.family(turn.item))[1]
    if is_new and turn.version and turn.version.question.owner.is_active:
        turn.version.question.send_back(Concern.Reason.REPORTED)
    return (
        render(request, "study/_reported.html")
        if "HX-Request" in request.headers
        else redirect("study:review")
    )
