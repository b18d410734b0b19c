from typing import Any

import django.contrib.postgres.fields
import django.db.models.deletion
from django.db import migrations, models


def name_earlier_measures(apps: Any, schema_editor: Any) -> None:
    """Earlier results stay readable, with the measures that they have, until they are replaced."""
    for run in apps.get_model("runs", "Run").objects.filter(kind="rankings", state="done"):
        measures = ["pagerank", "authorrank"][:: 1 if run.summary["follow_links"] else -1]
        year = run.inputs.get("until") or run.corpus.last_year or 0
        run.summary |= {"measures": measures, "year": year, "institutions": 0, "countries": 0}
        run.save(update_fields=["summary"])


class Migration(migrations.Migration):
    dependencies = [
        ("corpus", "0003_paper_words"),
        ("rankings", "0001_initial"),
        ("regions", "0001_initial"),
        ("runs", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Agreement",
            fields=[
                (
                    "run",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="runs.run",
                    ),
                ),
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "run", "row", blank=True, editable=False, primary_key=True, serialize=False
                    ),
                ),
                (
                    "row",
                    models.IntegerField(help_text="The place in the table's own order, from 1."),
                ),
                ("level", models.TextField()),
                ("a", models.TextField()),
                ("b", models.TextField()),
                ("spearman", models.FloatField(null=True)),
                ("shared_top", models.FloatField()),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="AuthorRange",
            fields=[
                (
                    "run",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="runs.run",
                    ),
                ),
                (
                    "author",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="ranges",
                        to="corpus.author",
                    ),
                ),
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "run", "row", blank=True, editable=False, primary_key=True, serialize=False
                    ),
                ),
                (
                    "row",
                    models.IntegerField(help_text="The place in the table's own order, from 1."),
                ),
                ("rank", models.IntegerField()),
                ("best", models.IntegerField()),
                ("worst", models.IntegerField()),
                ("earlier", models.IntegerField(null=True)),
                (
                    "history",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.IntegerField(), size=None
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Bridge",
            fields=[
                (
                    "run",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="runs.run",
                    ),
                ),
                (
                    "institution",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="corpus.institution",
                    ),
                ),
                (
                    "author",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="corpus.author",
                    ),
                ),
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "run", "row", blank=True, editable=False, primary_key=True, serialize=False
                    ),
                ),
                (
                    "row",
                    models.IntegerField(help_text="The place in the table's own order, from 1."),
                ),
                (
                    "countries",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.CharField(max_length=2), default=list, size=None
                    ),
                ),
                ("joint_papers", models.IntegerField()),
                (
                    "joined",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.CharField(max_length=2), default=list, size=None
                    ),
                ),
                ("share", models.FloatField()),
                ("rank", models.IntegerField()),
                ("best", models.IntegerField()),
                ("worst", models.IntegerField()),
                ("earlier", models.IntegerField(null=True)),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="CountryRange",
            fields=[
                (
                    "run",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="runs.run",
                    ),
                ),
                (
                    "country",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="ranges",
                        to="regions.country",
                    ),
                ),
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "run", "row", blank=True, editable=False, primary_key=True, serialize=False
                    ),
                ),
                (
                    "row",
                    models.IntegerField(help_text="The place in the table's own order, from 1."),
                ),
                ("rank", models.IntegerField()),
                ("best", models.IntegerField()),
                ("worst", models.IntegerField()),
                ("earlier", models.IntegerField(null=True)),
                (
                    "history",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.IntegerField(), size=None
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="CountryScore",
            fields=[
                (
                    "run",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="runs.run",
                    ),
                ),
                (
                    "country",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="regions.country",
                    ),
                ),
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "run", "row", blank=True, editable=False, primary_key=True, serialize=False
                    ),
                ),
                (
                    "row",
                    models.IntegerField(help_text="The place in the table's own order, from 1."),
                ),
                ("influence", models.FloatField(null=True)),
                ("influence_rank", models.IntegerField(null=True)),
                ("pagerank", models.FloatField(null=True)),
                ("pagerank_rank", models.IntegerField(null=True)),
                ("inventorrank", models.FloatField(null=True)),
                ("inventorrank_rank", models.IntegerField(null=True)),
                ("citations", models.IntegerField(null=True)),
                ("citations_rank", models.IntegerField(null=True)),
                ("times_cited", models.IntegerField(null=True)),
                ("times_cited_rank", models.IntegerField(null=True)),
                ("impact", models.FloatField(null=True)),
                ("impact_rank", models.IntegerField(null=True)),
                ("sjr_pagerank", models.FloatField(null=True)),
                ("sjr_pagerank_rank", models.IntegerField(null=True)),
                ("sjr_inventorrank", models.FloatField(null=True)),
                ("sjr_inventorrank_rank", models.IntegerField(null=True)),
                ("papers", models.IntegerField(null=True)),
                ("papers_rank", models.IntegerField(null=True)),
                ("h_index", models.IntegerField(null=True)),
                ("h_index_rank", models.IntegerField(null=True)),
                ("top_papers", models.FloatField(null=True)),
                ("top_papers_rank", models.IntegerField(null=True)),
                ("last_year", models.SmallIntegerField(null=True)),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="InstitutionRange",
            fields=[
                (
                    "run",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="runs.run",
                    ),
                ),
                (
                    "institution",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="ranges",
                        to="corpus.institution",
                    ),
                ),
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "run", "row", blank=True, editable=False, primary_key=True, serialize=False
                    ),
                ),
                (
                    "row",
                    models.IntegerField(help_text="The place in the table's own order, from 1."),
                ),
                ("rank", models.IntegerField()),
                ("best", models.IntegerField()),
                ("worst", models.IntegerField()),
                ("earlier", models.IntegerField(null=True)),
                (
                    "history",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.IntegerField(), size=None
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="InstitutionScore",
            fields=[
                (
                    "run",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="runs.run",
                    ),
                ),
                (
                    "institution",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="corpus.institution",
                    ),
                ),
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "run", "row", blank=True, editable=False, primary_key=True, serialize=False
                    ),
                ),
                (
                    "row",
                    models.IntegerField(help_text="The place in the table's own order, from 1."),
                ),
                ("influence", models.FloatField(null=True)),
                ("influence_rank", models.IntegerField(null=True)),
                ("pagerank", models.FloatField(null=True)),
                ("pagerank_rank", models.IntegerField(null=True)),
                ("inventorrank", models.FloatField(null=True)),
                ("inventorrank_rank", models.IntegerField(null=True)),
                ("citations", models.IntegerField(null=True)),
                ("citations_rank", models.IntegerField(null=True)),
                ("times_cited", models.IntegerField(null=True)),
                ("times_cited_rank", models.IntegerField(null=True)),
                ("impact", models.FloatField(null=True)),
                ("impact_rank", models.IntegerField(null=True)),
                ("sjr_pagerank", models.FloatField(null=True)),
                ("sjr_pagerank_rank", models.IntegerField(null=True)),
                ("sjr_inventorrank", models.FloatField(null=True)),
                ("sjr_inventorrank_rank", models.IntegerField(null=True)),
                ("papers", models.IntegerField(null=True)),
                ("papers_rank", models.IntegerField(null=True)),
                ("h_index", models.IntegerField(null=True)),
                ("h_index_rank", models.IntegerField(null=True)),
                ("top_papers", models.FloatField(null=True)),
                ("top_papers_rank", models.IntegerField(null=True)),
                ("last_year", models.SmallIntegerField(null=True)),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="PaperRange",
            fields=[
                (
                    "run",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="runs.run",
                    ),
                ),
                (
                    "publication",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="ranges",
                        to="corpus.publication",
                    ),
                ),
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "run", "row", blank=True, editable=False, primary_key=True, serialize=False
                    ),
                ),
                (
                    "row",
                    models.IntegerField(help_text="The place in the table's own order, from 1."),
                ),
                ("rank", models.IntegerField()),
                ("best", models.IntegerField()),
                ("worst", models.IntegerField()),
                ("earlier", models.IntegerField(null=True)),
                (
                    "history",
                    django.contrib.postgres.fields.ArrayField(
                        base_field=models.IntegerField(), size=None
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="authorscore",
            name="citations_rank",
            field=models.IntegerField(null=True),
        ),
        migrations.AddField(
            model_name="authorscore",
            name="followees",
            field=models.IntegerField(null=True),
        ),
        migrations.AddField(
            model_name="authorscore",
            name="former_countries",
            field=django.contrib.postgres.fields.ArrayField(
                base_field=models.CharField(max_length=2), default=list, size=None
            ),
        ),
        migrations.AddField(
            model_name="authorscore",
            name="h_index",
            field=models.IntegerField(null=True),
        ),
        migrations.AddField(
            model_name="authorscore",
            name="h_index_rank",
            field=models.IntegerField(null=True),
        ),
        migrations.AddField(
            model_name="authorscore",
            name="impact",
            field=models.FloatField(null=True),
        ),
        migrations.AddField(
            model_name="authorscore",
            name="impact_rank",
            field=models.IntegerField(null=True),
        ),
        migrations.AddField(
            model_name="authorscore",
            name="influence",
            field=models.FloatField(null=True),
        ),
        migrations.AddField(
            model_name="authorscore",
            name="influence_rank",
            field=models.IntegerField(null=True),
        ),
        migrations.AddField(
            model_name="authorscore",
            name="inventorrank_rank",
            field=models.IntegerField(null=True),
        ),
        migrations.AddField(
            model_name="authorscore",
            name="papers_rank",
            field=models.IntegerField(null=True),
        ),
        migrations.AddField(
            model_name="authorscore",
            name="sjr_inventorrank",
            field=models.FloatField(null=True),
        ),
        migrations.AddField(
            model_name="authorscore",
            name="sjr_inventorrank_rank",
            field=models.IntegerField(null=True),
        ),
        migrations.AddField(
            model_name="authorscore",
            name="sjr_pagerank",
            field=models.FloatField(null=True),
        ),
        migrations.AddField(
            model_name="authorscore",
            name="sjr_pagerank_rank",
            field=models.IntegerField(null=True),
        ),
        migrations.AddField(
            model_name="authorscore",
            name="team_papers",
            field=models.IntegerField(null=True),
        ),
        migrations.AddField(
            model_name="authorscore",
            name="times_cited",
            field=models.IntegerField(null=True),
        ),
        migrations.AddField(
            model_name="authorscore",
            name="times_cited_rank",
            field=models.IntegerField(null=True),
        ),
        migrations.AddField(
            model_name="authorscore",
            name="top_papers",
            field=models.FloatField(null=True),
        ),
        migrations.AddField(
            model_name="authorscore",
            name="top_papers_rank",
            field=models.IntegerField(null=True),
        ),
        migrations.AddField(
            model_name="paperscore",
            name="attention",
            field=models.FloatField(null=True),
        ),
        migrations.AddField(
            model_name="paperscore",
            name="citations_rank",
            field=models.IntegerField(null=True),
        ),
        migrations.AddField(
            model_name="paperscore",
            name="impact",
            field=models.FloatField(null=True),
        ),
        migrations.AddField(
            model_name="paperscore",
            name="impact_rank",
            field=models.IntegerField(null=True),
        ),
        migrations.AddField(
            model_name="paperscore",
            name="influence",
            field=models.FloatField(null=True),
        ),
        migrations.AddField(
            model_name="paperscore",
            name="influence_rank",
            field=models.IntegerField(null=True),
        ),
        migrations.AddField(
            model_name="paperscore",
            name="inventorrank_rank",
            field=models.IntegerField(null=True),
        ),
        migrations.AddField(
            model_name="paperscore",
            name="recency",
            field=models.FloatField(null=True),
        ),
        migrations.AddField(
            model_name="paperscore",
            name="sjr",
            field=models.FloatField(null=True),
        ),
        migrations.AddField(
            model_name="paperscore",
            name="sjr_inventorrank",
            field=models.FloatField(null=True),
        ),
        migrations.AddField(
            model_name="paperscore",
            name="sjr_inventorrank_rank",
            field=models.IntegerField(null=True),
        ),
        migrations.AddField(
            model_name="paperscore",
            name="sjr_pagerank",
            field=models.FloatField(null=True),
        ),
        migrations.AddField(
            model_name="paperscore",
            name="sjr_pagerank_rank",
            field=models.IntegerField(null=True),
        ),
        migrations.AddField(
            model_name="paperscore",
            name="times_cited",
            field=models.IntegerField(null=True),
        ),
        migrations.AddField(
            model_name="paperscore",
            name="times_cited_rank",
            field=models.IntegerField(null=True),
        ),
        migrations.AddField(
            model_name="paperscore",
            name="top_share",
            field=models.FloatField(null=True),
        ),
        migrations.AlterField(
            model_name="authorscore",
            name="authorrank",
            field=models.FloatField(null=True),
        ),
        migrations.AlterField(
            model_name="authorscore",
            name="authorrank_rank",
            field=models.IntegerField(null=True),
        ),
        migrations.AlterField(
            model_name="authorscore",
            name="citations",
            field=models.IntegerField(null=True),
        ),
        migrations.AlterField(
            model_name="authorscore",
            name="inventorrank",
            field=models.FloatField(null=True),
        ),
        migrations.AlterField(
            model_name="authorscore",
            name="pagerank",
            field=models.FloatField(null=True),
        ),
        migrations.AlterField(
            model_name="authorscore",
            name="pagerank_rank",
            field=models.IntegerField(null=True),
        ),
        migrations.AlterField(
            model_name="authorscore",
            name="papers",
            field=models.IntegerField(null=True),
        ),
        migrations.AlterField(
            model_name="paperscore",
            name="citations",
            field=models.IntegerField(null=True),
        ),
        migrations.AlterField(
            model_name="paperscore",
            name="inventorrank",
            field=models.FloatField(null=True),
        ),
        migrations.AlterField(
            model_name="paperscore",
            name="pagerank",
            field=models.FloatField(null=True),
        ),
        migrations.AlterField(
            model_name="paperscore",
            name="pagerank_rank",
            field=models.IntegerField(null=True),
        ),
        migrations.AlterField(
            model_name="paperscore",
            name="publication",
            field=models.ForeignKey(
                db_constraint=False,
                db_index=False,
                on_delete=django.db.models.deletion.DO_NOTHING,
                related_name="scores",
                to="corpus.publication",
            ),
        ),
        migrations.AddConstraint(
            model_name="authorscore",
            constraint=models.UniqueConstraint(
                fields=("author", "run"), name="one_authorscore_each"
            ),
        ),
        migrations.AddConstraint(
            model_name="paperscore",
            constraint=models.UniqueConstraint(
                fields=("publication", "run"), name="one_paperscore_each"
            ),
        ),
        migrations.AddConstraint(
            model_name="authorrange",
            constraint=models.UniqueConstraint(
                fields=("author", "run"), name="one_authorrange_each"
            ),
        ),
        migrations.AddConstraint(
            model_name="countryrange",
            constraint=models.UniqueConstraint(
                fields=("country", "run"), name="one_countryrange_each"
            ),
        ),
        migrations.AddConstraint(
            model_name="institutionrange",
            constraint=models.UniqueConstraint(
                fields=("institution", "run"), name="one_institutionrange_each"
            ),
        ),
        migrations.AddConstraint(
            model_name="paperrange",
            constraint=models.UniqueConstraint(
                fields=("publication", "run"), name="one_paperrange_each"
            ),
        ),
        migrations.RunPython(name_earlier_measures, migrations.RunPython.noop),
    ]
