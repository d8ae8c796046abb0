"""The model that ships with quizgen, read in place from the package."""

import zlib

from embeddings.models import BUNDLED_FOLDER, VectorModel
from embeddings.store import Vectors, summary

NAME = "starter"


def vectors() -> Vectors:
    return VectorModel(origin=VectorModel.Origin.BUNDLED).vectors()


def checksum() -> int:
    """Recorded by a model that starts from it, since another release's starter would lie in another space."""
    return zlib.crc32(vectors().raw.matrix.tobytes())


def install() -> VectorModel:
    """Register the bundled model, as the default unless there is one. Safe to repeat."""
    model, _ = VectorModel.objects.update_or_create(
        name=NAME, origin=VectorModel.Origin.BUNDLED, defaults=summary(BUNDLED_FOLDER)
    )
    if not VectorModel.objects.filter(is_default=True).exists():
        model.make_default()
        model.refresh_from_db()
    return model
