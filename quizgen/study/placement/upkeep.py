"""When the worker learns the difficulties again. It runs in the worker's own process, so it loads little."""

from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from jobs import service
from jobs.models import Job, Status
from quizgen.classroom.models import Answer, Attempt
from quizgen.study.models import PlacementTurn, Turn

WORK = "quizgen.study.placement.calibration.calibrate"
REST = timedelta(hours=1)
NEW_ANSWERS = 30


def start_if_due() -> None:
    runs = Job.objects.filter(work=WORK)
    last = runs.order_by("created").last()
    if last and (last.is_active or timezone.now() < last.created + REST):
        return
    since = last.created if last else timezone.now() - timedelta(days=365)
    fresh = (
        Answer.objects.filter(attempt__in=Attempt.objects.counted().finished().filter(ends_at__gt=since)),
        Turn.objects.filter(is_new=True, received_at__gt=since),
        PlacementTurn.objects.filter(received_at__gt=since),
    )
    if sum(answers[:NEW_ANSWERS].count() for answers in fresh) >= NEW_ANSWERS:
        for earlier in runs.filter(status=Status.DONE):
            earlier.log_file.unlink(missing_ok=True)
            earlier.delete()
        service.start(WORK, _("Learn the questions' difficulty"))
