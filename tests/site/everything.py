"""A school with one of everything, and every address of the site with whom it admits."""

import json
import tempfile
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

from django.urls import URLResolver, get_resolver, reverse

from common.progress import Progress
from corpora import service
from corpora.models import Corpus
from corpora.rules import Rules
from embeddings.lab.service import compare
from embeddings.models import Benchmark, Report
from jobs.models import Job, Status
from quizgen.accounts import slips
from quizgen.accounts.models import Invitation, OpenSignUp, User
from quizgen.classroom import publishing
from quizgen.classroom.models import Classroom, Quiz
from quizgen.items.item import Evidence, Stem
from quizgen.questions import sharing
from quizgen.questions.models import Batch, Question, Tag
from quizgen.study.models import Difficulty, Plan, Withdrawal
from tests.classroom.helpers import Sitter
from tests.corpora import wiki
from tests.embeddings.conftest import add_model, small_vectors
from tests.questions.factory import ITEMS

ADMIN = {"admin"}
LEARNERS = {"learner", "outsider"}
TEACHING = {"teacher", "co-teacher"}
STAFF = {*TEACHING, "colleague", "admin"}
EVERYONE = {"stranger", *LEARNERS, *STAFF}


def _item_with(text, item):
    stem = item.stem
    marked = Stem(text + stem.marked_before, stem.marked_target + text, stem.marked_after + text)
    options = [
        replace(
            option,
            marked=option.marked + text,
            lemma=option.lemma + text,
            reading=text,
            meaning=text,
            evidence=(Evidence("gloss", text),),
        )
        for option in item.options
    ]
    return replace(
        item,
        target=item.target + text,
        reading=text,
        meaning=text,
        stem=replace(marked, translation=text, source=text),
        options=tuple(options),
    )


def _corpus_with(text):
    pages = wiki.pages(sentences=2)
    pages[0] = wiki.Page(1, text, pages[0].text, [text])
    with tempfile.TemporaryDirectory() as folder:
        files = {"pages-articles.xml": wiki.xml(pages)}
        files |= {f"{table}.sql": content for table, content in wiki.tables(pages).items()}
        for name, content in files.items():
            Path(folder, name).write_bytes(content)
        service.import_corpus(Progress(), text, [str(Path(folder, name)) for name in files])
    return Corpus.objects.get()


def build(text):
    """`text` goes wherever a person can put their own. The outsider is a learner of another class."""
    roles = {"admin": "admin", "teacher": "teacher", "colleague": "teacher"}
    roles |= {"co-teacher": "teacher", "learner": "learner", "outsider": "learner"}
    people = {who: User.objects.create_user(who, role=role, name=text) for who, role in roles.items()}
    teacher, learner = people["teacher"], people["learner"]
    classroom = Classroom.objects.create(teacher=teacher, name=text)
    classroom.learners.add(learner)
    Classroom.objects.create(teacher=teacher, name="3A").learners.add(people["outsider"])
    invitation = Invitation(name=text)
    invitation_path = invitation.issue()

    corpus = _corpus_with(text)
    selection = service.create_selection(text, corpus, Rules(include=[text]))
    model = add_model(text, small_vectors())
    model.make_default()
    rows = [["準備", "用意", "値段", "犬", "林檎"], [text] * 5]
    benchmark = Benchmark.objects.create(name=text, kind="questions", size=len(rows), rows=rows)
    compare(Progress(), [text], None, None, raw=False)
    job = Job.objects.create(
        work="tests.jobs.work.squares",
        title=text,
        status=Status.FAILED,
        error_template="%(name)s",
        error_values={"name": text},
    )
    page = json.dumps({"path": reverse("questions:import"), "label": text, "typed": {}})
    own_job = Job.objects.create(title="Importing questions", owner=teacher, params={"page": page})
    job.log_file.parent.mkdir(parents=True, exist_ok=True)
    job.log_file.write_text(text)

    batch = Batch.objects.create(owner=teacher, title=text, model_name=text, left_out=[[text, "unknown"]])
    word_list = teacher.word_lists.create(title=text, lines=[[text, text, [text], ""]], order={"words": text})
    items = [_item_with(text, item) for item in ITEMS[:4]]
    questions = Question.objects.add(teacher, items, status="approved", batch=batch)
    Tag.objects.create(name=text).questions.add(*questions)
    quiz = Quiz(teacher=teacher, title=text, classroom=classroom, shuffle_questions=False)
    assert not publishing.publish(quiz, questions[:3])
    classroom.co_teachers.add(people["co-teacher"])
    classroom.roster.create(learner=learner, name=text, reading=text, number=text)
    absentee = slips.new_learner(text)
    slips.issue(absentee)
    classroom.learners.add(absentee)
    classroom.roster.create(learner=absentee, name=text)
    quiz.marks.create(learner=absentee, out_of=3)
    paper_test = classroom.paper_tests.create(title=text)
    paper_test.marks.create(learner=learner, score="7.5", out_of=100)
    gone = User.objects.create_user("gone", role="teacher", name=text, is_active=False)
    shared = Quiz(teacher=gone, title=text, classroom=gone.classrooms_taught.create(name=text), shared=True)
    copies = sharing.copy(gone, questions[3:], text)
    gone.questions.update(shared=True)
    assert not publishing.publish(shared, copies)
    sitter = Sitter(quiz, user=learner)
    sitter.client.post(sitter.url("report"), {"position": 0, "note": text})
    sitter.finish(False, False, True)
    study_list = classroom.study_lists.create(title=text, bank=teacher, left_out=[[text, "unknown", text]])
    study_list.words.create(name=text, word=text, written=[text], meaning=text)
    Plan.objects.create(learner=learner, study_list=study_list)
    sitter.client.get(reverse("study:review"))
    learner.study_reports.create(family=1, data=items[0].to_json(), note=text)
    Withdrawal.objects.create(family=2, data=items[0].to_json())
    OpenSignUp.objects.create()
    placed = learner.placements.create(
        finished_at=quiz.created_at, ability=3, levels=["N3"] * 3, vocabulary=[9] * 3
    )
    placed.turns.create(number=1, word=text, fingerprint=-3, difficulty=3, variance=0.5)
    Difficulty.objects.create(fingerprint=-3, value=3, variance=0.1, answers=40)
    return SimpleNamespace(
        people={"stranger": None} | people,
        invitation=invitation,
        invitation_path=invitation_path,
        corpus=corpus,
        selection=selection,
        model=model,
        benchmark=benchmark,
        report=Report.objects.get(),
        job=job,
        own_job=own_job,
        batch=batch,
        word_list=word_list,
        question=questions[0],
        quiz=quiz,
        shared=shared,
        paper_test=paper_test,
        attempt=sitter.attempt,
        study_list=study_list,
        turn=learner.turns.get(),
    )


def url_names(resolver=None, prefix=""):
    """A URL without a name is given as its pattern."""
    for entry in (resolver or get_resolver()).url_patterns:
        if isinstance(entry, URLResolver):
            yield from url_names(entry, f"{prefix}{entry.namespace}:" if entry.namespace else prefix)
        else:
            yield prefix + (entry.name or str(entry.pattern))


def rules(school):
    """The URL's name → an address, and who gets through."""
    quiz, attempt, classroom = school.quiz, school.attempt, school.quiz.classroom
    learner = attempt.learner_id
    groups = [
        ("", "health notices set_language", [], EVERYONE),
        ("", "home", [], LEARNERS | STAFF),
        ("accounts:", "login logout sign_up", [], EVERYONE),
        ("accounts:", "account password", [], LEARNERS | STAFF),
        ("accounts:", "people allow_sign_up", [], ADMIN),
        ("accounts:", "reset_link access", [quiz.teacher_id], ADMIN),
        ("accounts:", "withdraw", [school.invitation.pk], ADMIN),
        ("classroom:", "join slip", [], EVERYONE),
        ("classroom:", "sign_up", [classroom.token], EVERYONE),
        ("classroom:", "class_link", [classroom.token], {"stranger", *LEARNERS}),
        ("classroom:", "quiz_link", [quiz.token], {"learner", *TEACHING}),
        ("classroom:", "attempt attempt_state finish report", [attempt.pk], {"learner"}),
        ("study:", "home", [], LEARNERS),
        ("study:", "overview plan review placement placement_turn", [], LEARNERS | STAFF),
        ("study:", "report", [school.turn.pk], {"learner"}),
        ("study:", "reports", [], ADMIN),
        ("study:", "class_study intake intake_download", [classroom.pk], TEACHING),
        ("study:", "list list_delete", [school.study_list.pk], TEACHING),
        ("study:", "export_learner", [learner], {"learner", "admin"}),
        ("classroom:", "erase_learner", [learner], {"learner", "admin"}),
        ("classroom:", "reset_learner", [learner], TEACHING),
        ("classroom:", "classes quizzes quiz_new mock_make shared", [], STAFF),
        ("classroom:", "mock", [school.batch.pk], {"teacher"}),
        ("classroom:", "class class_code class_settings class_copy", [classroom.pk], TEACHING),
        ("classroom:", "class_delete class_archive class_teachers", [classroom.pk], {"teacher"}),
        ("classroom:", "roster roster_save slips gradebook gradebook_download", [classroom.pk], TEACHING),
        ("classroom:", "class_remove roster_entry slip_cancel", [classroom.pk, learner], TEACHING),
        ("classroom:", "paper_marks paper_settings", [school.paper_test.pk], TEACHING),
        ("classroom:", "paper_delete", [school.paper_test.pk], {"teacher"}),
        ("classroom:", "succeed", [school.shared.teacher_id], ADMIN),
        ("classroom:", "quiz_copy", [school.shared.pk], STAFF),
        ("classroom:", "quiz_delete quiz_share", [quiz.pk], {"teacher"}),
        ("questions:", "shared", [], STAFF),
        ("classroom:", "quiz quiz_arrange quiz_settings quiz_handout", [quiz.pk], TEACHING),
        ("classroom:", "quiz_control results late_answers retest quiz_marks", [quiz.pk], TEACHING),
        ("classroom:", "results_download", [quiz.pk, "learners.csv"], TEACHING),
        ("classroom:", "learner_attempt", [quiz.pk, attempt.pk], TEACHING),
        ("classroom:", "discard", [quiz.pk, learner], TEACHING),
        ("classroom:", "regrade", [quiz.pk, 1], TEACHING),
        (
            "questions:",
            "make topics field_words held_back review bank act export write check import import_example",
            [],
            STAFF,
        ),
        ("questions:", "field_yield", [school.model.pk], STAFF),
        ("questions:", "word_list", [school.word_list.pk], {"teacher"}),
        ("questions:", "waiting", [school.own_job.pk], {"teacher"}),
        ("questions:", "edit", [school.question.pk], {"teacher"}),
        ("corpora:", "list import wikimedia outline outline-count", [], ADMIN),
        ("corpora:", "corpus subjects delete categories", [school.corpus.pk], ADMIN),
        ("corpora:", "select preview coverage trace", [school.corpus.pk], ADMIN),
        ("corpora:", "selection delete-selection", [school.selection.pk], ADMIN),
        ("embeddings:", "models train from_category estimate import install_chive", [], ADMIN),
        ("dictionary:", "page download", [], ADMIN),
        ("embeddings:", "concepts install_wordnet remove_concepts", [], ADMIN),
        ("embeddings:", "lab subsets concept_experiment explorer benchmarks", [], ADMIN),
        ("embeddings:", "model field add_field export share delete", [school.model.pk], ADMIN),
        ("embeddings:", "delete_benchmark", [school.benchmark.pk], ADMIN),
        ("embeddings:", "report export_report delete_report", [school.report.pk], ADMIN),
        ("jobs:", "list disk progress", [], ADMIN),
        ("jobs:", "detail log cancel retry delete", [school.job.pk], ADMIN),
    ]
    return {
        app + name: (reverse(app + name, args=args), allowed)
        for app, names, args, allowed in groups
        for name in names.split()
    }
