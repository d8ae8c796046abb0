from django.urls import path

from embeddings.views import concepts, explorer, field, lab, models, reports

app_name = "embeddings"
urlpatterns = [
    path("", models.index, name="models"),
    path("train/", models.train, name="train"),
    path("category/", models.from_category, name="from_category"),
    path("estimate/", models.training_estimate, name="estimate"),
    path("import/", models.import_vectors, name="import"),
    path("import/chive/", models.install_chive, name="install_chive"),
    path("<int:pk>/", models.detail, name="model"),
    path("<int:pk>/field/", field.summary, name="field"),
    path("<int:pk>/field/add/", field.add, name="add_field"),
    path("<int:pk>/export/", models.export, name="export"),
    path("<int:pk>/share/", models.share, name="share"),
    path("<int:pk>/delete/", models.delete, name="delete"),
    path("concepts/", concepts.index, name="concepts"),
    path("concepts/wordnet/", concepts.install_wordnet, name="install_wordnet"),
    path("concepts/remove/", concepts.remove, name="remove_concepts"),
    path("lab/", lab.index, name="lab"),
    path("lab/subsets/", lab.subsets, name="subsets"),
    path("lab/concepts/", concepts.experiment, name="concept_experiment"),
    path("lab/explorer/", explorer.explore, name="explorer"),
    path("lab/benchmarks/", lab.benchmark_list, name="benchmarks"),
    path("lab/benchmarks/<int:pk>/delete/", lab.delete_benchmark, name="delete_benchmark"),
    path("lab/reports/<int:pk>/", reports.detail, name="report"),
    path("lab/reports/<int:pk>/export/", reports.export, name="export_report"),
    path("lab/reports/<int:pk>/delete/", reports.delete, name="delete_report"),
]
