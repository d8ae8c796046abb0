"""The model that ships with quizgen, read in place from the package."""

from embeddings.models import VectorModel

NAME = "starter"


def install() -> VectorModel:
    """Register the bundled model, as the default unless there is one. Safe to repeat."""
    vectors = VectorModel(origin=VectorModel.Origin.BUNDLED).vectors()
    facts = {"words": len(vectors), "dimensions": vectors.dimensions, "recipe": vectors.recipe}
    model, _ = VectorModel.objects.update_or_create(
        name=NAME, origin=VectorModel.Origin.BUNDLED, defaults=facts
    )
    if not VectorModel.objects.filter(is_default=True).exists():
        model.make_default()
        model.refresh_from_db()
    return model
