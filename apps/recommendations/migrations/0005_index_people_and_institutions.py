import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("corpus", "0006_merged_papers_index"),
        ("recommendations", "0004_title_words"),
    ]

    operations = [
        migrations.AlterField(
            model_name="pair",
            name="a",
            field=models.ForeignKey(
                db_constraint=False,
                on_delete=django.db.models.deletion.DO_NOTHING,
                related_name="+",
                to="corpus.author",
            ),
        ),
        migrations.AlterField(
            model_name="pair",
            name="a_institution",
            field=models.ForeignKey(
                db_constraint=False,
                null=True,
                on_delete=django.db.models.deletion.DO_NOTHING,
                related_name="+",
                to="corpus.institution",
            ),
        ),
        migrations.AlterField(
            model_name="pair",
            name="b",
            field=models.ForeignKey(
                db_constraint=False,
                on_delete=django.db.models.deletion.DO_NOTHING,
                related_name="+",
                to="corpus.author",
            ),
        ),
        migrations.AlterField(
            model_name="pair",
            name="b_institution",
            field=models.ForeignKey(
                db_constraint=False,
                null=True,
                on_delete=django.db.models.deletion.DO_NOTHING,
                related_name="+",
                to="corpus.institution",
            ),
        ),
    ]
