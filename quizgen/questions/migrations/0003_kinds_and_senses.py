"""Brings stored items to schema version 2, in which they name their kind, origin, entry and sense."""

from django.conf import settings
from django.db import migrations

from lexicon.dictionary import store
from lexicon.lookup import Written, look_up


def upgrade(apps, _schema_editor):
    QuestionVersion = apps.get_model("questions", "QuestionVersion")
    versions = QuestionVersion.objects.order_by("question", "number")
    origin, changed = "", []
    for version in versions.iterator():
        data = version.data
        if version.number == 1:
            origin = "teacher" if data["confidence"] is None else "inferred"
        entry = look_up(Written(data["target"], data["reading"]), store.load(settings.CACHE_DIR)).best
        data |= {
            "version": 2,
            "kind": "synonym",
            "origin": origin,
            "entry": entry and entry.id,
            "sense": entry and entry.sense_number(data["meaning"]),
        }
        changed.append(version)
    QuestionVersion.objects.bulk_update(changed, ["data"], batch_size=200)


def downgrade(apps, _schema_editor):
    for version in apps.get_model("questions", "QuestionVersion").objects.all():
        for name in ("version", "kind", "origin", "entry", "sense"):
            del version.data[name]
        version.save()


class Migration(migrations.Migration):
    dependencies = [("questions", "0002_word_lists_and_released_words")]

    operations = [migrations.RunPython(upgrade, downgrade)]
