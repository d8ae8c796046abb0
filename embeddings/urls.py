from django.urls import URLPattern

app_name = "embeddings"
urlpatterns: list[URLPattern] = []
