from django.urls import path

from quizgen.classroom.views import arranging, attempts, classes, joining, mocks, personal, quizzes, results

app_name = "classroom"
urlpatterns = [
    path("join/", joining.join, name="join"),
    path("join/<slug:token>/account/", joining.sign_up, name="sign_up"),
    path("c/<slug:token>/", joining.class_link, name="class_link"),
    path("q/<slug:token>/", joining.quiz_link, name="quiz_link"),
    path("attempts/<int:pk>/", attempts.attempt_page, name="attempt"),
    path("attempts/<int:pk>/answer/", attempts.save_answer, name="save_answer"),
    path("attempts/<int:pk>/state/", attempts.state, name="attempt_state"),
    path("attempts/<int:pk>/finish/", attempts.finish, name="finish"),
    path("attempts/<int:pk>/report/", attempts.report, name="report"),
    path("learners/<int:pk>/erase/", personal.erase, name="erase_learner"),
    path("learners/<int:pk>/reset/", personal.reset_link, name="reset_learner"),
    path("classes/", classes.classes, name="classes"),
    path("classes/<int:pk>/", classes.class_page, name="class"),
    path("classes/<int:pk>/code/", classes.renew_code, name="class_code"),
    path("classes/<int:pk>/remove/<int:learner>/", classes.remove_learner, name="class_remove"),
    path("classes/<int:pk>/delete/", classes.delete, name="class_delete"),
    path("quizzes/", quizzes.quizzes, name="quizzes"),
    path("quizzes/new/", quizzes.new, name="quiz_new"),
    path("quizzes/mock/", mocks.make, name="mock_make"),
    path("quizzes/mock/<int:pk>/", mocks.check, name="mock"),
    path("quizzes/<int:pk>/", quizzes.quiz_page, name="quiz"),
    path("quizzes/<int:pk>/settings/", quizzes.settings, name="quiz_settings"),
    path("quizzes/<int:pk>/arrange/", arranging.arrange, name="quiz_arrange"),
    path("quizzes/<int:pk>/handout/", quizzes.handout, name="quiz_handout"),
    path("quizzes/<int:pk>/control/", quizzes.control, name="quiz_control"),
    path("quizzes/<int:pk>/delete/", quizzes.delete, name="quiz_delete"),
    path("quizzes/<int:pk>/results/", results.overview, name="results"),
    path("quizzes/<int:pk>/results/download/<str:name>", results.download, name="results_download"),
    path("quizzes/<int:pk>/results/attempts/<int:attempt_id>/", results.attempt_page, name="learner_attempt"),
    path("quizzes/<int:pk>/results/late/", results.settle_late_answers, name="late_answers"),
    path("quizzes/<int:pk>/results/discard/<int:learner>/", results.discard, name="discard"),
    path("quizzes/<int:pk>/results/regrade/<int:number>/", results.regrade, name="regrade"),
]
