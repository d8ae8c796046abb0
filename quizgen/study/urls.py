from django.urls import path

from quizgen.study.views import home, lists, overview, placement, reports, turns

app_name = "study"
urlpatterns = [
    path("learn/", home.home, name="home"),
    path("learn/study/", overview.overview, name="overview"),
    path("learn/study/plan/", overview.plan, name="plan"),
    path("learn/review/", turns.review, name="review"),
    path("learn/review/<int:pk>/report/", turns.report, name="report"),
    path("learn/study/placement/", placement.placement, name="placement"),
    path("learn/study/placement/question/", placement.turn, name="placement_turn"),
    path("learners/<int:pk>/export/", home.export_learner, name="export_learner"),
    path("classes/<int:pk>/study/", lists.class_study, name="class_study"),
    path("classes/<int:pk>/placement/", placement.intake, name="intake"),
    path("classes/<int:pk>/placement/download/", placement.download, name="intake_download"),
    path("classes/lists/<int:pk>/", lists.list_page, name="list"),
    path("classes/lists/<int:pk>/delete/", lists.delete, name="list_delete"),
    path("reports/", reports.reports, name="reports"),
]
