"""A word's neighbours in one model, laid out on a plane."""

from dataclasses import dataclass

import numpy as np

from embeddings.normal_forms import normal_form_of
from embeddings.phrases import PhraseReader
from embeddings.store import Matrix

NEIGHBOURS = 12
WIDTH, HEIGHT, LETTER = 360, 300, 13


@dataclass
class Point:
    normal_form: str
    spelling: str
    cosine: float = 1
    estimated: bool = False
    x: int = 0
    y: int = 0


def neighbourhood(reader: PhraseReader, text: str) -> list[Point]:
    """The word, then its neighbours from the nearest; nothing if the model lacks it."""
    vectors, centre = reader.vectors, reader.vector(text)
    if centre is None:
        return []
    own = {text, normal_form_of(text)}
    points = [Point(text, text, estimated=any(map(vectors.is_estimated, own)))]
    for normal_form, cosine in vectors.nearest(centre, NEIGHBOURS + len(own)):
        if normal_form not in own and len(points) <= NEIGHBOURS:
            spelling = next(
                (entry.spelling for entry in reader.lexicon.with_normal_form(normal_form)), normal_form
            )
            points.append(Point(normal_form, spelling, cosine, vectors.is_estimated(normal_form)))
    _lay_out(points, np.vstack([centre, vectors.unit(point.normal_form for point in points[1:])]))
    return points


def _lay_out(points: list[Point], matrix: Matrix) -> None:
    """By the first two principal components, with each label moved to the nearest line that has room."""
    centred = matrix - matrix.mean(axis=0)
    plane = np.zeros((len(points), 2))
    components = np.linalg.svd(centred, full_matrices=False)[0][:, :2]
    plane[:, : components.shape[1]] = components
    plane = (plane - plane.min(axis=0)) / np.ptp(plane, axis=0).clip(1e-9)
    lines = range(LETTER + 8, HEIGHT - 8, LETTER + 5)
    for number, (point, (x, y)) in enumerate(zip(points, plane, strict=True)):
        point.x = round(min(12 + x * (WIDTH - 70), max(WIDTH - _length(point), 12)))
        taken = {
            other.y
            for other in points[:number]
            if other.x < point.x + _length(point) and point.x < other.x + _length(other)
        }
        point.y = min(set(lines) - taken, key=lambda line: abs(line - y * HEIGHT))


def _length(point: Point) -> int:
    return len(point.spelling) * LETTER + 16
