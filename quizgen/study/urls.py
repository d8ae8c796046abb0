from django.urls import path

from quizgen.study import views

app_name = "study"
urlpatterns = [
    path("learn/", views.home, name="home"),
    path("learn/review/", views.review, name="review"),
    path("learners/<int:pk>/export/", views.export_learner, name="export_learner"),
]
