from django.urls import path

from quizgen.dictionary import views

app_name = "dictionary"
urlpatterns = [
    path("", views.page, name="page"),
    path("download/", views.download, name="download"),
]
