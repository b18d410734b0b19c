import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("corpus", "0006_merged_papers_index"),
        ("rankings", "0002_more_measures_and_levels"),
    ]

    operations = [
        migrations.AlterField(
            model_name="authorscore",
            name="institution",
            field=models.ForeignKey(
                db_constraint=False,
                null=True,
                on_delete=django.db.models.deletion.DO_NOTHING,
                related_name="+",
                to="corpus.institution",
            ),
        ),
    ]
