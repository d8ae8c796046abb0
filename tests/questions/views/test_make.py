import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils.html import strip_tags

from embeddings.concepts import dictionary
from quizgen.items import item as items
from quizgen.maker import order
from quizgen.questions import labels, making
from quizgen.questions.models import Batch, Question
from tests.jobs.helpers import finish_jobs
from tests.questions import factory
from tests.questions.test_wordlists import FOLDER

URL = "/questions/make/"


def make(client, **fields):
    response = client.post(URL, {"source": "level", "level": "N2", "count": 5, "seed": 1} | fields)
    if fields.get("source") == "words":
        response = client.post(response.url)
    assert response.status_code == 302, response.text
    finish_jobs()
    return list(Batch.objects.latest("pk").questions.order_by("pk"))


def test_a_teacher_lands_on_the_page_and_a_learner_is_kept_out(desk, learner):
    assert desk.get("/").url == URL
    desk.force_login(learner)
    assert desk.get(URL).status_code == 403


def test_a_level_gives_drafts_that_the_seed_repeats(desk):
    first, again, other = (make(desk, pos="noun", seed=seed) for seed in (1, 1, 2))
    assert [(q.status, q.level, q.item.pos) for q in first] == [("draft", "N2", "noun")] * 5
    assert [q.item for q in first] == [q.item for q in again] != [q.item for q in other]


def test_questions_outlive_their_model(desk, model):
    question, *_ = make(desk, word_only="on")
    model.remove()
    assert question.item.sentence is None
    assert question.item.key.lemma in desk.get(question.get_absolute_url()).text
    assert "Ask an admin" in desk.post(URL, {"source": "level"}).text


def test_every_word_of_a_list_is_made_or_left_out_with_a_reason(desk):
    known = [question.target for question in make(desk, word_only="on")]
    made = make(desk, source="words", words="、".join([*known, "ぬぽぽ"]), count="")
    assert [question.target for question in made] == known
    page = desk.get(made[0].batch.get_absolute_url()).text
    assert "ぬぽぽ" in page and "Not in the dictionary" in page


@pytest.mark.parametrize(
    ("made", "tone", "summary"),
    [
        ({"asked": 2, "left_out": [["机", "count"]]}, "quiet", "1 word was left out"),
        ({"left_out": [["単語", "title"], ["机", "no-key"]]}, "warning", "2 words were left out: 机"),
        (
            {"asked": 5, "left_out": [["机", "no-key"]], "passage": "机がある。"},
            "warning",
            "Fewer questions than you asked for (2 / 5) · 1 word was left out",
        ),
    ],
)
def test_review_warns_only_of_what_was_wanted_and_not_made(desk, teacher, made, tone, summary):
    batch = teacher.batches.create(**made)
    factory.questions(teacher, 2, batch=batch)
    page = desk.get(batch.get_absolute_url()).text
    panel = page.partition(f'<details class="notice shortfall {tone}">')[2]
    assert strip_tags(panel.partition("</summary>")[0]).strip() == summary


def check_page(client, words):
    return client.post(URL, {"source": "words", "words": words, "word_only": "on", "mix": "synonym"}).url


def test_a_list_is_shown_as_it_was_read_before_any_question_is_made(desk):
    page = desk.get(check_page(desk, "第3課の単語\nのみます\nおきます\n認知症")).text
    assert "Taken for a title" in page and "飲む（のむ）" in page and "1 line needs your choice" in page
    assert "起きる（おきる）" in page and "置く（おく）" in page
    assert not Question.objects.exists()


def test_the_teacher_s_choice_is_the_word_asked_about(desk):
    [chance] = making.lexicon().find("機会")
    desk.post(check_page(desk, "きかい\n準備"), {"line0": chance.id, "line1": 0})
    assert [question.target for question in Question.objects.all()] == ["機会"]
    assert Batch.objects.get().left_out == [["準備", "declined", ""]]


def test_a_list_that_gives_nothing_says_why_and_can_be_changed(desk):
    url = check_page(desk, "ぬぽぽ")
    assert "Not in the dictionary" in desk.post(url).text and not Batch.objects.exists()
    assert "ぬぽぽ</textarea>" in desk.get(f"{URL}?list={url.split('/')[-2]}").text


def reject_every_key(desk, word):
    url = check_page(desk, word)
    while desk.post(url).status_code == 302:
        Question.objects.latest("pk").decide("rejected", "wrong-key")
    return url


def test_a_word_that_a_rejection_holds_back_is_released_from_its_list(desk):
    url = reject_every_key(desk, "価格")
    assert "Held back by a rejection" in desk.get(url).text
    desk.post(url, {"release": making.lexicon().find("価格")[0].id})
    assert Question.objects.get(status="draft").target == "価格"


def test_a_released_word_is_drawn_from_its_level_again(desk):
    first, *_ = make(desk)
    first.decide("rejected", "word")
    assert first.target not in [question.target for question in make(desk)]
    assert first.target in desk.get(URL + "held-back/").text
    desk.post(URL + "held-back/", {"release": first.target})
    assert first.target in [question.target for question in make(desk)]


def test_a_second_batch_has_no_word_of_the_first(desk):
    first, second = ({q.target for q in make(desk, level="N5", count=15, seed="")} for _ in range(2))
    assert len(second) == 15 and not first & second


def test_a_topic_s_word_is_never_exchanged_for_another(desk, settings):
    senses = [("top", "実"), ("top", "価格"), ("top", "値段")]
    dictionary.ConceptDictionary(senses=senses, hierarchy=[]).save(dictionary.location(settings.DATA_DIR))
    assert "実に" not in [question.target for question in make(desk, source="topic", topic="top")]


def test_an_uploaded_list_gives_what_the_pasted_one_does(desk):
    upload = SimpleUploadedFile("第3課.csv", (FOLDER / "excel-sjis.csv").read_bytes())
    pasted = make(desk, source="words", words=(FOLDER / "clean.txt").read_text("utf-8"))
    uploaded = make(desk, source="words", words_file=upload)
    assert [question.item for question in pasted] == [question.item for question in uploaded]
    assert uploaded[0].batch.title == "第3課"


def test_a_passage_gives_its_own_sentences(desk):
    passage = "".join(question.item.sentence or "" for question in make(desk, count=20))
    made = make(desk, source="passage", passage=passage, count="", mix=["synonym"])
    assert made and all(question.item.sentence in passage for question in made)


def test_a_topic_is_found_by_name_and_gives_words_near_it(desk, settings):
    assert "an admin can install" in desk.get(URL).text
    entries = [making.lexicon().entry(question.item.entry) for question in make(desk, count=20)]
    keys = [entry.normal_form for entry in entries if entry.level and entry.normal_form][:8]
    Question.objects.update(deleted=True)
    senses = [("top", "話題"), *((f"child {key}", key) for key in keys)]
    hierarchy = [("top", f"child {key}") for key in keys]
    dictionary.ConceptDictionary(senses=senses, hierarchy=hierarchy).save(
        dictionary.location(settings.DATA_DIR)
    )
    assert 'value="top" checked' in desk.get(URL + "topics/?topic_search=話題").text
    assert f'value="child {keys[0]}"' in desk.get(URL + "topics/?under=top").text
    assert make(desk, source="topic", topic="top")[0].batch.title == "話題"


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"source": "words"}, "Paste some text"),
        ({"source": "passage", "passage": "Hello."}, "no Japanese sentences"),
        ({"source": "topic"}, "Choose a topic"),
        ({"source": "level", "count": 501}, "500"),
    ],
)
def test_bad_input_gets_the_cause_and_makes_nothing(desk, fields, message):
    assert message in desk.post(URL, fields).text
    assert not Batch.objects.exists() and not Question.objects.exists()


def test_every_code_of_the_maker_has_its_wording():
    assert set(labels.REASONS) == set(order.Reason.__args__)
    assert set(labels.EVIDENCE) == set(items.EvidenceKind.__args__)


LESSON = (
    "N3クラス 第2課\n会議\n資料\n連絡する\n遅れる\n届ける\n丁寧な\n必ず\n机\nコピー\n東京駅\nお疲れさまでした"
)


def test_a_list_gets_a_mix_that_is_spelt_for_the_class_in_its_title(desk):
    made = [question.item for question in make(desk, source="words", words=LESSON, count="")]
    assert len(made) == 11 and len({item.kind for item in made}) >= 4
    assert {item.class_level for item in made} == {"N3"}
    assert not any("\u3000" in item.stem.text.strip() for item in made)


def test_only_ticked_kinds_are_made_and_none_ticked_is_refused(desk):
    made = make(desk, kinds=["reading", "usage"], count=6)
    assert {question.kind for question in made} == {"reading", "usage"}
    assert "Tick at least one" in desk.post(URL, {"source": "level", "ticks": "1"}).text


def test_the_teacher_picks_the_sense(desk):
    url = desk.post(URL, {"source": "words", "words": "荒れる", "mix": "cloze"}).url
    [entry] = making.lexicon().find("荒れる")
    assert f'value="{entry.id}w2"' in desk.get(url).text
    desk.post(url, {"line0": f"{entry.id}w2"})
    assert "chapped" in Question.objects.get().item.meaning


def test_a_list_s_own_meaning_and_sentence_are_used(desk):
    words = "単語,意味,例文\n給料,tiền lương,給料は月末にもらいます。"
    url = desk.post(URL, {"source": "words", "words": words, "mix": "reading"}).url
    desk.post(url, {"examples": "1"})
    item = Question.objects.get().item
    assert (item.sentence, item.meaning) == ("給料は月末にもらいます。", "tiền lương")
    desk.post(url)
    assert Question.objects.latest("pk").item.sentence != item.sentence


def test_a_word_that_got_nothing_can_be_written_into_its_batch(desk):
    batch = make(desk, source="words", words="準備\n机", count="", mix="synonym")[0].batch
    link = f"/questions/bank/write/?word=%E6%9C%BA&batch={batch.pk}"
    assert link.replace("&", "&amp;") in desk.get(batch.get_absolute_url()).text
    suggested = desk.get(link).context["form"].initial
    assert desk.post(link, suggested).url == batch.get_absolute_url()
    batch.refresh_from_db()
    assert not batch.left_out and {question.target for question in batch.questions.all()} == {"準備", "机"}
