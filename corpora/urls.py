from django.urls import path

from corpora.views import corpora, selections, tree
from corpora.wikimedia.views import wikipedia

app_name = "corpora"
urlpatterns = [
    path("", corpora.overview, name="list"),
    path("import/", corpora.import_files, name="import"),
    path("outline/", tree.outline_level, name="outline"),
    path("outline/count/", tree.outline_count, name="outline-count"),
    path("wikipedia/", wikipedia, name="wikimedia"),
    path("<int:pk>/", corpora.detail, name="corpus"),
    path("<int:pk>/subjects/", corpora.subjects, name="subjects"),
    path("<int:pk>/delete/", corpora.delete, name="delete"),
    path("<int:pk>/categories/", tree.level, name="categories"),
    path("<int:pk>/select/", selections.create, name="select"),
    path("<int:pk>/preview/", selections.preview, name="preview"),
    path("<int:pk>/coverage/", selections.coverage, name="coverage"),
    path("<int:pk>/trace/", selections.trace, name="trace"),
    path("selections/<int:pk>/", selections.detail, name="selection"),
    path("selections/<int:pk>/delete/", selections.delete, name="delete-selection"),
]
