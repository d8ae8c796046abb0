from django.urls import include, path

from quizgen import navigation, pages

urlpatterns = [
    path("", navigation.home, name="home"),
    path("health/", pages.health, name="health"),
    path("notices/", pages.notices, name="notices"),
    path("i18n/", include("quizgen.language")),
    path("", include("quizgen.accounts.urls")),
    path("", include("quizgen.classroom.urls")),
    path("", include("quizgen.study.urls")),
    path("questions/", include("quizgen.questions.urls")),
    path("corpora/", include("corpora.urls")),
    path("models/", include("embeddings.urls")),
    path("dictionary/", include("quizgen.dictionary.urls")),
    path("jobs/", include("jobs.urls")),
]
