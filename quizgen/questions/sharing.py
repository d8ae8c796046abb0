"""Questions that teachers share with the school, and copying them into one's own bank."""

from collections.abc import Sequence

from django.db import transaction
from django.db.models import Q

from quizgen.accounts.models import User
from quizgen.questions.models import Batch, Question, QuestionQuerySet


def shared_with(teacher: User) -> QuestionQuerySet:
    shared = Question.objects.filter(shared=True, deleted=False, status=Question.Status.APPROVED)
    return shared.exclude(owner=teacher).select_related("current", "owner", "batch")


def in_bank(teacher: User, questions: Sequence[Question]) -> dict[int, Question]:
    """By question, the teacher's own approved one that is a copy or the original, and still the same."""
    families = {question.family for question in questions}
    kin = list(Question.objects.approved_for(teacher).filter(Q(pk__in=families) | Q(original__in=families)))
    return {
        question.pk: own
        for question in questions
        for own in kin
        if own.family == question.family and own.item == question.item
    }


@transaction.atomic
def copy(teacher: User, questions: Sequence[Question], title: str) -> list[Question]:
    """The teacher's own for each of these approved questions. What they have already is not copied again."""
    User.objects.select_for_update().get(pk=teacher.pk)
    known = in_bank(teacher, questions)
    batches: dict[str, Batch] = {}
    own = []
    for question in questions:
        found = question if question.owner_id == teacher.pk else known.get(question.pk)
        if found is None:
            passage = question.batch.passage if question.batch else ""
            if passage not in batches:
                batches[passage] = teacher.batches.create(title=title[:200], passage=passage)
            (found,) = Question.objects.add(
                teacher,
                [question.item],
                status=Question.Status.APPROVED,
                batch=batches[passage],
                original_id=question.family,
            )
            found.tags.set(question.tags.all())
        own.append(found)
    return own
