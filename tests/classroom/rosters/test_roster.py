from django.test import Client

from quizgen.accounts import slips
from quizgen.accounts.models import User
from quizgen.classroom.models import Classroom, Mark, RosterEntry
from tests.classroom.helpers import Sitter, client_of, import_roster, publish, results, sat

LIST = "山田 花子\tやまだ はなこ\t001\n李 明\tり めい\t002"


def entries(classroom):
    return list(classroom.roster.order_by("pk").values_list("learner", "name", "reading", "number"))


def account(name):
    return RosterEntry.objects.get(name=name).learner


def issue(classroom, learner):
    return client_of(classroom.teacher).post(
        f"/classes/{classroom.pk}/slips/", {"learner": learner.pk}, follow=True
    )


def slip(classroom, name="山田 花子"):
    return issue(classroom, account(name)).context["slips"][0][1]


def entered(code, client=None, **fields):
    client = client or Client()
    client.post("/slip/", {"code": code, **fields})
    return client


def who(client):
    return int(client.get("/join/").wsgi_request.user.pk or 0)


def test_a_preview_saves_nothing(classroom):
    page = client_of(classroom.teacher).post(f"/classes/{classroom.pk}/roster/", {"text": LIST})
    assert "山田 花子" in page.text
    assert not classroom.learners.exists()


def test_importing_again_updates_and_never_doubles(classroom):
    import_roster(classroom, LIST)
    (first, *_), (second, *_) = before = entries(classroom)
    import_roster(classroom, LIST)
    assert entries(classroom) == before
    import_roster(classroom, "番号,氏名\n1,山田 華子\n2,王 芳\n3,李 明", **{"who-0": first})
    assert entries(classroom) == [
        (first, "山田 華子", "やまだ はなこ", "1"),
        (second, "李 明", "り めい", "3"),
        (account("王 芳").pk, "王 芳", "", "2"),
    ]
    assert account("山田 華子").name == "山田 華子"


def test_a_number_given_to_someone_else_does_not_take_the_results(classroom):
    import_roster(classroom, "山田 花子,1")
    import_roster(classroom, "山田 太郎,1")
    assert classroom.learners.count() == 2


def test_those_who_joined_by_name_are_matched_and_keep_their_results(classroom):
    quiz = publish(classroom.teacher, classroom=classroom)
    hanako, ming = (sat(quiz, name, [0, 1, 2]).learner for name in ("ヤマダハナコ", "Ming"))
    assert "is taken" in import_roster(classroom, LIST, **{"who-1": hanako.pk}).text
    assert not entries(classroom)
    import_roster(classroom, LIST)
    assert (account("山田 花子"), classroom.roster_only) == (hanako, False)
    classroom.paper_tests.create(title="T").marks.create(learner=account("李 明"), score=5, out_of=100)
    url = f"/classes/{classroom.pk}/roster/{account('李 明').pk}/"
    client_of(classroom.teacher).post(url, {"name": "李 明", "account": ming.pk})
    assert set(classroom.learners.all()) == {hanako, ming}
    assert Mark.objects.get().learner == ming
    assert [(row.name, row.first.score) for row in results(quiz).context["learners"]] == [
        ("山田 花子", 3),
        ("李 明", 3),
    ]


def test_the_class_shows_who_has_not_joined_or_taken_a_quiz(classroom):
    import_roster(classroom, LIST)
    quiz = publish(classroom.teacher, classroom=classroom)
    Sitter(quiz, client=entered(slip(classroom))).finish(True)
    page = client_of(classroom.teacher).get(classroom.get_absolute_url())
    assert [row.member.has_joined for row in page.context["rows"]] == [True, False]
    assert "Not taken yet 1" in page.text
    assert results(quiz).context["not_taken"] == ["李 明"]


def test_a_slip_is_stored_hashed_and_travels_in_no_address(classroom):
    import_roster(classroom, LIST)
    page = issue(classroom, account("山田 花子"))
    ((_, code, link),) = page.context["slips"]
    assert link == f"http://testserver/slip/#{code}"
    assert "no-store" in page["Cache-Control"]
    assert code.replace("-", "") not in str(list(User.objects.values())).replace("-", "")
    typed = "".join(chr(ord(char) + 0xFEE0) for char in code.lower())
    client = Client()
    reply = client.post("/join/", {"code": typed}, follow=True)
    assert (who(client), reply.redirect_chain[0]) == (account("山田 花子").pk, ("/slip/?", 307))
    assert not who(entered("-"))


def test_a_new_slip_or_a_password_ends_the_old_slip_and_its_sessions(classroom):
    import_roster(classroom, LIST)
    old = slip(classroom)
    thief = entered(old)
    new = slip(classroom)
    assert (who(thief), who(entered(old)), who(entered(new))) == (0, 0, account("山田 花子").pk)
    client, password = Client(), "a long new password"
    form = client.get(account("山田 花子").reset_path())["Location"]
    client.post(form, {"name": "花子", "username": "hanako", "password1": password, "password2": password})
    assert not who(entered(new))
    assert "slips" not in issue(classroom, User.objects.get(username="hanako")).context


def test_a_second_account_cannot_resit_an_exam(classroom, learner):
    import_roster(classroom, LIST)
    exam, code = publish(classroom.teacher, classroom=classroom, mode="exam"), slip(classroom)
    Sitter(exam, client=entered(code)).finish(False)
    for client in (Client(), client_of(learner)):
        client.post(classroom.learner_path, {"name": "山田 花子"})
        assert client.post(exam.learner_path, {"name": "山田 花子"}).status_code == 403
    assert Client().get(f"/join/{classroom.token}/account/").status_code == 403
    entered(code, client_of(learner), account="keep")
    assert not classroom.has(learner)
    classroom.learners.add(learner)
    assert client_of(learner).post(exam.learner_path).status_code == 403
    assert "no attempts left" in entered(code).post(exam.learner_path).text


def test_a_learner_keeps_one_account_and_a_slip_opens_no_other_teacher_s_class(classroom, colleague):
    other = Classroom.objects.create(teacher=colleague, name="3A")
    import_roster(other, "Hanako")
    client = entered(slip(other, "Hanako"))
    import_roster(classroom, LIST)
    code, own = slip(classroom), account("Hanako")
    assert who(entered(code, client)) == own.pk
    entered(code, client, account="keep")
    assert account("山田 花子") == own
    assert not who(entered(code))
    assert "other teachers too" in issue(classroom, own).text
    entered(slip(classroom, "李 明"), client, account="keep")
    assert account("李 明") != own


def test_one_who_left_comes_back_to_their_own_account(classroom):
    import_roster(classroom, LIST)
    hanako, ming = who(entered(slip(classroom))), account("李 明").pk
    for pk in (hanako, ming):
        client_of(classroom.teacher).post(f"/classes/{classroom.pk}/remove/{pk}/")
    assert not User.objects.filter(pk=ming).exists()
    import_roster(classroom, LIST)
    assert classroom.learners.filter(pk=hanako).exists()


def test_export_and_erasure_cover_the_roster_and_typed_scores(classroom, admin):
    import_roster(classroom, LIST)
    client, learner = entered(slip(classroom)), account("山田 花子")
    classroom.paper_tests.create(title="中間").marks.create(learner=learner, score="7.5", out_of=100)
    publish(classroom.teacher, classroom=classroom, mode="exam").marks.create(
        learner=learner, score=2, out_of=3
    )
    data = client.get(f"/learners/{learner.pk}/export/").json()
    assert data["rosters"] == [
        {"class": "2B", "name": "山田 花子", "reading": "やまだ はなこ", "number": "001"}
    ]
    assert [mark["score"] for mark in data["marks"]] == [7.5, None]
    client.post(f"/learners/{learner.pk}/erase/")
    assert Mark.objects.count() == 2
    client_of(admin).post(f"/learners/{learner.pk}/erase/")
    assert (Mark.objects.count(), RosterEntry.objects.get().name) == (0, "李 明")


def test_a_guest_s_first_slip_ends_their_session_and_a_stopped_slip_opens_nothing(classroom):
    guest = User.objects.create_user("guest:1", name="Binh", is_guest=True)
    classroom.learners.add(guest)
    client = client_of(guest)
    import_roster(classroom, "Binh")
    code = slips.issue(guest)
    assert client.get("/").wsgi_request.user.is_anonymous
    assert slips.holder(code).username.startswith(slips.PREFIX)
    client_of(classroom.teacher).post(f"/classes/{classroom.pk}/roster/{guest.pk}/stop-slip/")
    assert slips.holder(code) is None
