from django.urls import path

from quizgen.questions.views import bank, field, held_back, make, review, shared, waiting, writing

app_name = "questions"
urlpatterns = [
    path("make/", make.make, name="make"),
    path("make/topics/", make.topics, name="topics"),
    path("make/field/", field.words, name="field_words"),
    path("make/field/<int:pk>/yield/", field.yields, name="field_yield"),
    path("make/lists/<int:pk>/", make.word_list, name="word_list"),
    path("make/held-back/", held_back.words, name="held_back"),
    path("waiting/<int:pk>/", waiting.waiting, name="waiting"),
    path("review/", review.review, name="review"),
    path("bank/", bank.bank, name="bank"),
    path("bank/<int:pk>/", review.review, name="edit"),
    path("bank/act/", bank.act, name="act"),
    path("bank/shared/", shared.shared, name="shared"),
    path("bank/export/", bank.export, name="export"),
    path("bank/write/", writing.write, name="write"),
    path("bank/check/", writing.check, name="check"),
    path("bank/import/", writing.import_file, name="import"),
    path("bank/import/example/", writing.import_example, name="import_example"),
]
