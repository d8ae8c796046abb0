"""What a learner studies by themselves."""

from django.db import models
from django.utils import timezone

from quizgen.accounts.models import User
from quizgen.classroom.models import Answer
from quizgen.questions.models import QuestionVersion


class ReviewCard(models.Model):
    """A word that a learner missed, and when to ask it again."""

    learner = models.ForeignKey(User, models.CASCADE, related_name="cards")
    word = models.TextField()
    # The latest miss. The card outlives it, because the word may have been missed elsewhere too.
    miss = models.ForeignKey(Answer, models.SET_NULL, null=True, related_name="+")
    memory = models.JSONField(help_text="An fsrs.Card")
    due_at = models.DateTimeField()
    reviews = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["learner", "word"], name="one_review_card_a_word")]

    def __str__(self) -> str:
        return self.word

    @property
    def asked(self) -> Answer:
        """`miss`, which every card from `daily.cards` has."""
        assert self.miss
        return self.miss


class ReviewAnswer(models.Model):
    """One answer in a daily review. It outlives its card, its quiz and its question."""

    learner = models.ForeignKey(User, models.CASCADE, related_name="review_answers")
    word = models.TextField()
    version = models.ForeignKey(QuestionVersion, models.SET_NULL, null=True, related_name="+")
    option = models.PositiveSmallIntegerField(null=True)  # None for "I don't know"
    is_right = models.BooleanField()
    received_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.word
