import bz2
import gzip
import io
import json
import lzma
import pickle
import tarfile
import tempfile
import zipfile
from pathlib import Path

import numpy as np
import pytest
from django.core.management import CommandError, call_command
from django.urls import reverse
from gensim.models import KeyedVectors
from hypothesis import given, settings
from hypothesis import strategies as st

from common.errors import UserError
from common.progress import Progress
from embeddings import vector_files
from embeddings.models import VectorModel
from tests.common.file_server import FileServer
from tests.embeddings.conftest import small_vectors
from tests.jobs.helpers import finish_jobs

VECTORS = small_vectors()


def read(data):
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "given").write_bytes(data)
        return vector_files.read(Path(folder, "given"), Path(folder), Progress())


def by_gensim(binary, words=VECTORS.words, matrix=VECTORS.matrix, **options):
    keyed = KeyedVectors(matrix.shape[1])
    keyed.add_vectors(words, matrix)
    with tempfile.TemporaryDirectory() as folder:
        keyed.save_word2vec_format(f"{folder}/vectors", binary=binary, **options)
        return Path(folder, "vectors").read_bytes()


def in_tar(data):
    archive = io.BytesIO()
    with tarfile.open(fileobj=archive, mode="w:gz") as tar:
        for name, content in (("v/LICENSE", b"Apache License\nVersion 2.0\n"), ("v/vectors.txt", data)):
            member = tarfile.TarInfo(name)
            member.size = len(content)
            tar.addfile(member, io.BytesIO(content))
    return archive.getvalue()


def in_zip(data):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as packed:
        packed.writestr("vectors", data)
    return archive.getvalue()


PACKINGS = [bytes, gzip.compress, bz2.compress, lzma.compress, in_tar, in_zip]


@pytest.mark.parametrize("pack", PACKINGS)
@pytest.mark.parametrize("binary", [False, True])
def test_what_gensim_writes_is_read_exactly(pack, binary):
    vectors = read(pack(by_gensim(binary)))
    assert vectors.words == VECTORS.words
    assert np.array_equal(vectors.matrix, VECTORS.matrix)


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff2 2\r\n犬 1 2 \r\n猫 3 4 \r\n\r\n",
        "犬 1 2\n猫 3 4",
        "2\t2\n犬\t1.0\t2e0\n\n猫\t3\t4\n",
        "4 2\n犬 1 2\n\u3000 5 6\n鳥 nan 1\n猫 3 4\n",
    ],
)
def test_text_as_other_programs_write_it(text):
    vectors = read(text.encode())
    assert (vectors.words, vectors.matrix.tolist()) == (["犬", "猫"], [[1, 2], [3, 4]])


def test_words_become_keys_and_the_best_claim_to_a_key_wins():
    vectors = read("走っ 1 1\nりんご 2 2\n走る 3 3\n為る 4 4\n東京_タワー 5 5\n走れ 6 6\n".encode())
    assert dict(zip(vectors.words, vectors.matrix[:, 0].tolist(), strict=True)) == {
        "走る": 3,
        "林檎": 2,
        "為る": 4,
        "東京_タワー": 5,
    }
    assert vectors.recipe["dropped"] == {"same_key": 2}


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (pickle.dumps(KeyedVectors(3)), "pickle"),
        (pickle.dumps({"a": 1}, protocol=0), "pickle"),
        (in_tar(pickle.dumps(KeyedVectors(3))), "pickle"),
        (b"", "holds no vectors"),
        ("これは文章です。\n".encode(), "holds no vectors"),
        (by_gensim(True)[:-50], "cut off"),
        (by_gensim(False)[:-50], "Line 18 "),
        (gzip.compress(by_gensim(False))[:-500], "damaged or cut off"),
        (b"3 2\na 1 2\n", "announces 3 words and holds 1"),
        (b"2 2\na 1 2\nb 0.1 0.2 0.3\n", "Line 3 "),
        (b"1 99999\n", "outside the limits"),
        (b"999999999 300\n", "outside the limits"),
        ("1 2\n準備 1 2\n".encode("cp932"), "not in UTF-8"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_its_cause(data, message):
    with pytest.raises(UserError, match=message):
        read(data)


SMALL = [
    pack(by_gensim(binary, ["犬", "猫"], VECTORS.matrix[:2, :3])) for pack in PACKINGS for binary in (0, 1)
]


@st.composite
def damaged(draw):
    data = draw(st.sampled_from(SMALL))
    start = draw(st.integers(0, len(data)))
    return data[:start] + draw(st.binary(max_size=4)) + data[start + draw(st.sampled_from([0, 1, 4, 999])) :]


@settings(max_examples=600)
@given(damaged() | st.binary() | st.text("01 2.-e\n\t\rna犬").map(str.encode))
def test_any_file_gives_usable_vectors_or_a_clear_error(data):
    try:
        vectors = read(data)
    except UserError as error:
        assert "given" in str(error)
    else:
        assert np.isfinite(vectors.matrix).all()
        assert len(set(vectors.words)) == len(vectors.matrix) > 0


@given(st.integers(1, 12), st.integers(0, 10**6), st.booleans())
def test_text_and_binary_are_never_mistaken_for_each_other(dimensions, seed, binary):
    matrix = np.random.default_rng(seed).normal(size=(3, dimensions)).astype(np.float32)
    assert np.array_equal(read(by_gensim(binary, ["犬", "猫", "鳥"], matrix)).matrix, matrix)


@pytest.mark.parametrize("name", ["out.txt", "out.txt.gz"])
def test_an_export_loads_in_gensim_and_imports_again(model, tmp_path, capsys, name):
    call_command("vectors", "export", model.name, str(tmp_path / name))
    loaded = KeyedVectors.load_word2vec_format(tmp_path / name)
    assert loaded.index_to_key == VECTORS.words
    assert np.allclose(loaded.vectors, VECTORS.matrix)
    capsys.readouterr()
    call_command("vectors", "import", "again", str(tmp_path / name), "--json")
    assert json.loads(capsys.readouterr().out)["words"] == len(VECTORS)


def test_a_failed_import_leaves_no_model(db, tmp_path):
    with pytest.raises(CommandError, match="There is no file"):
        call_command("vectors", "import", "none", str(tmp_path / "absent.txt"))
    assert not VectorModel.objects.exists()


def test_one_click_installs_chive(admin_client, settings):
    settings.DOWNLOAD_HOSTS = ["127.0.0.1"]
    with FileServer({"/chive.tar.gz": in_tar(by_gensim(False))}) as server:
        settings.CHIVE_URL = f"{server.url}/chive.tar.gz"
        clicks = [admin_client.post(reverse("embeddings:install_chive")) for _ in range(2)]
        (job,) = finish_jobs()
    assert {click.url for click in clicks} == {job.get_absolute_url()}
    assert VectorModel.objects.named("chiVe").vectors().words == VECTORS.words


def test_a_file_cut_inside_a_row_s_last_number_is_refused():
    whole = "".join(f"{word}{' 0.125' * 12}\n" for word in "犬猫").encode()
    assert len(read(whole[:-1])) == 2
    with pytest.raises(UserError, match="cut off"):
        read(whole[:-3])
