import io

import numpy as np
import openpyxl
import pytest

from common.progress import Progress
from embeddings import service
from embeddings.concepts import dictionary
from embeddings.concepts.dictionary import ConceptDictionary
from embeddings.models import VectorModel
from embeddings.store import Vectors

GROUPS = [
    "準備 用意 支度",
    "値段 価格",
    "疲れる 草臥れる",
    "驚く びっくり",
    "林檎 蜜柑 葡萄",
    "犬 猫",
    "静か",
    "走る",
    "怒る",
]


def small_vectors(noise=0.3, seed=0):
    """The words of a group lie close together."""
    random = np.random.default_rng(seed)
    centres = random.normal(size=(len(GROUPS), 40))
    rows = {
        word: centre + noise * random.normal(size=40)
        for group, centre in zip(GROUPS, centres, strict=True)
        for word in group.split()
    }
    return Vectors(list(rows), np.array(list(rows.values()), np.float32), [50] * len(rows))


def add_model(name, vectors):
    service._create(Progress(), name, VectorModel.Origin.IMPORTED, lambda: vectors)
    return VectorModel.objects.get(name=name)


def small_concepts():
    words = {
        "thing": "物",
        "food": "食べ物",
        "fruit": "果物",
        "apple": "林檎",
        "orange": "蜜柑",
        "grape": "葡萄",
    }
    words |= {
        "animal": "動物",
        "dog": "犬",
        "cat": "猫",
        "plan": "準備 用意",
        "kit": "支度",
        "price": "値段 価格",
    }
    children = {
        "thing": "food animal price",
        "food": "fruit",
        "fruit": "apple orange grape",
        "animal": "dog cat",
    }
    return ConceptDictionary(
        [(concept, word) for concept, own in words.items() for word in own.split()],
        [(parent, child) for parent, own in (children | {"plan": "kit"}).items() for child in own.split()],
        opposites=[("dog", "cat")],
        source="test tables",
    )


@pytest.fixture
def model(db):
    return add_model("small", small_vectors())


@pytest.fixture
def concepts(settings):
    small_concepts().save(dictionary.location(settings.DATA_DIR))
    return dictionary.installed(settings.DATA_DIR)


@pytest.fixture
def admin_client(client, admin):
    client.force_login(admin)
    return client


def workbook(*sheets):
    book, file = openpyxl.Workbook(write_only=True), io.BytesIO()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()
