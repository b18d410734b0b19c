from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("rankings", "0003_index_institutions"),
    ]

    operations = [
        migrations.AddField(
            model_name="authorscore",
            name="counted_citations",
            field=models.IntegerField(null=True),
        ),
        migrations.AddField(
            model_name="countryscore",
            name="counted_citations",
            field=models.IntegerField(null=True),
        ),
        migrations.AddField(
            model_name="institutionscore",
            name="counted_citations",
            field=models.IntegerField(null=True),
        ),
        migrations.AddField(
            model_name="paperscore",
            name="counted_citations",
            field=models.IntegerField(null=True),
        ),
    ]
