from datetime import datetime

from django.db import migrations
from django.utils import timezone

from quizgen.items.item import Item
from quizgen.study import schedule, words


def name_senses(apps, _schema_editor):
    """A card keeps its schedule, and gets the sense of the question that was missed."""
    names, taken = {}, set()
    for card in list(apps.get_model("study", "Card").objects.select_related("miss__question__version")):
        word = words.of_item(Item.from_json(card.miss.question.version.data)) if card.miss else words.of_spelling(card.word)
        # Two spellings of one word had a card each.
        card.name = card.word if (card.learner_id, word.name) in taken else word.name
        card.entry, card.sense, card.level = word.entry, word.sense, word.level
        last = card.memory["last_review"]
        card.asked_at = datetime.fromisoformat(last) if last else None
        card.is_known = (card.memory["stability"] or 0) >= schedule.KNOWN_DAYS
        card.save()
        taken.add((card.learner_id, card.name))
        names[card.learner_id, card.word] = card.name
    for turn in list(apps.get_model("study", "Turn").objects.exclude(received_at=None)):
        turn.name, turn.day = names.get((turn.learner_id, turn.word), turn.word), timezone.localdate(turn.received_at)
        turn.save()


def drop_open_turns(apps, _schema_editor):
    apps.get_model("study", "Turn").objects.filter(received_at=None).delete()


class Migration(migrations.Migration):

    dependencies = [('study', '0002_cards_and_turns')]

    operations = [migrations.RunPython(name_senses, drop_open_turns)]
