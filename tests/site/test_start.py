from tests.servers import App

HEAVY = {
    "bs4",
    "celery",
    "docx",
    "genanki",
    "gensim",
    "openpyxl",
    "requests",
    "scipy.sparse",
    "scipy.special",
}


def test_the_site_loads_without_the_libraries_that_are_slow_to_import(tmp_path):
    with App(tmp_path / "data") as app:
        loaded = app.python("import sys, quizgen.urls; print(*sys.modules)").split()
    assert "quizgen.questions.views.review" in loaded
    assert not HEAVY.intersection(loaded)
