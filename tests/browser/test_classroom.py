import pytest
from playwright.sync_api import expect

from quizgen.accounts.models import Invitation
from quizgen.classroom.models import Classroom, Quiz
from tests.browser.conftest import PHONE, assert_accessible, follow
from tests.classroom.helpers import Sitter, control, publish, sat
from tests.conftest import PASSWORD
from tests.questions.factory import questions
from tests.servers import App

MARKUP = "\"'><img id=planted src=x>"


def test_a_teacher_makes_a_class_publishes_an_exam_and_regrades_it(live_server, new_page, teacher):
    questions(teacher, 4)
    page = new_page(live_server.url, teacher)
    page.on("dialog", lambda dialog: dialog.accept())
    page.goto("/classes/")
    page.get_by_label("Name of the class").fill("2年B組")
    page.keyboard.press("Enter")
    expect(page.get_by_role("img", name="QR code of the link")).to_be_visible()
    follow(page, "New quiz")
    page.get_by_label("Filter by word or level").fill("遅れた")
    page.get_by_role("button", name="Tick none").click()
    expect(page.locator("#ticked")).to_have_text("3")
    page.get_by_role("radio", name="Exam").check()
    page.get_by_text("Times, attempts").click()
    page.get_by_label("Time limit in minutes").fill("10")
    assert_accessible(page)
    page.get_by_role("button", name="Publish").click()
    expect(page.locator(".share-code")).to_have_text(Classroom.objects.get().code)

    quiz = Quiz.objects.get()
    for number in range(12):
        sat(quiz, f"Learner {number}", [3, 1, 2] if number % 3 else [3, 0, None])
    page.get_by_role("button", name="Release the answers").click()
    expect(page.get_by_role("button", name="Hide the answers")).to_be_visible()
    assert_accessible(page)
    page.get_by_role("link", name="Results").click()
    first = page.locator(".item").first
    expect(first).to_contain_text("returned to your review queue")
    first.locator("summary").press("Enter")
    first.get_by_label("Change").select_option(label="Also accept 予約")
    assert_accessible(page)
    first.get_by_role("button", name="Regrade").click()
    expect(page.get_by_role("row").filter(has_text="Learner 11")).to_contain_text("3 / 3")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download for Excel").click()
    assert download.value.suggested_filename.endswith("results.xlsx")


def test_every_page_is_accessible_and_shows_markup_as_text(live_server, new_page, admin, learner):
    learner.name = MARKUP
    learner.save()
    classroom = Classroom.objects.create(teacher=admin, name=MARKUP)
    classroom.learners.add(learner)
    quiz = publish(admin, title=MARKUP, classroom=classroom, minutes=5)
    for question in quiz.questions.all():
        data = question.version.data | {"meaning": MARKUP}
        data["stem"] |= {"marked_before": MARKUP, "translation": MARKUP}
        data["options"] = [option | {"marked": MARKUP, "meaning": MARKUP} for option in data["options"]]
        type(question.version).objects.filter(pk=question.version_id).update(data=data)
    sitter = Sitter(quiz, user=learner)
    sitter.client.post(sitter.url("report"), {"position": 0, "note": MARKUP})
    sitter.finish(False)
    running = Sitter(quiz, user=learner)
    for position in range(2):
        running.answer(position)
    invitation = Invitation(name=MARKUP).issue()
    base = quiz.get_absolute_url()
    visits = {
        None: ["/join/", classroom.learner_path, f"/join/{classroom.token}/account/", invitation],
        learner: ["/learn/", "/learn/review/", "/account/", sitter.url("attempt"), running.url("attempt")],
        admin: [
            *(
                "/people/",
                f"/learners/{learner.pk}/erase/",
                "/classes/",
                classroom.get_absolute_url(),
                "/quizzes/",
            ),
            *(base, f"{base}settings/", f"{base}results/", f"{base}results/attempts/{sitter.attempt.pk}/"),
        ],
    }
    for user, urls in visits.items():
        page = new_page(live_server.url, user, locale="ja")
        for url in urls:
            assert page.goto(url).status == 200
            assert not page.locator("#planted").count(), url
            assert_accessible(page)


@pytest.fixture
def app(tmp_path):
    with App(tmp_path / "served") as app:
        yield app.migrated().serve("--no-worker")


def test_a_new_installation_s_learner_carries_on_across_a_killed_server(app, new_page):
    page = new_page(app.url)
    page.goto(app.first_admin_url)
    assert_accessible(page)
    page.fill("[name=username]", "sato")
    for name in ("password1", "password2"):
        page.fill(f"[name={name}]", PASSWORD)
    page.keyboard.press("Enter")
    expect(page.get_by_role("link", name="People")).to_be_visible()

    link = app.python(
        "from tests.classroom.helpers import publish\n"
        "print(publish(User.objects.get(), 2, shuffle_questions=False, shuffle_options=False).learner_path)"
    )
    phone = new_page(app.url, viewport=PHONE)
    phone.goto(link)
    phone.get_by_label("Your name").fill("Mai")
    phone.keyboard.press("Enter")
    phone.get_by_role("button", name="用意").click()
    expect(phone.locator(".verdict:visible")).to_have_text("Right!")
    app.process.kill()
    app.process.wait()
    phone.get_by_role("button", name="Next").click()
    phone.get_by_role("button", name="丈夫").click()
    expect(phone.get_by_role("alert")).to_contain_text("No connection")
    app.serve("--no-worker")
    expect(phone.locator(".verdict:visible")).to_have_text("Right!")
    phone.get_by_role("button", name="See my score").click()
    expect(phone.locator("#score")).to_have_text("2 / 2")


def test_an_old_settings_page_changes_only_what_was_changed_on_it(live_server, new_page, teacher):
    quiz = publish(teacher, mode="exam")
    page = new_page(live_server.url, teacher)
    page.goto(f"/quizzes/{quiz.pk}/settings/")
    control(quiz, "close")
    page.get_by_label("Title").fill("Renamed")
    page.get_by_label("Shuffle the options").uncheck()
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("The settings are saved")).to_be_visible()
    quiz.refresh_from_db()
    assert (quiz.title, quiz.shuffle_options, quiz.is_closed) == ("Renamed", False, True)
