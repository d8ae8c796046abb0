from django.urls import path

from jobs import views

app_name = "jobs"
urlpatterns = [
    path("", views.overview, name="list"),
    path("disk/", views.disk_use, name="disk"),
    path("progress/", views.progress, name="progress"),
    path("<int:pk>/", views.detail, name="detail"),
    path("<int:pk>/log/", views.log, name="log"),
    path("<int:pk>/cancel/", views.cancel, name="cancel"),
    path("<int:pk>/retry/", views.retry, name="retry"),
    path("<int:pk>/delete/", views.delete, name="delete"),
]
