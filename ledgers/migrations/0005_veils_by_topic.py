from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("ledgers", "0004_fill_the_keys")]

    operations = [
        migrations.RemoveField(model_name="veil", name="url"),
        migrations.AlterField(
            model_name="veil", name="topic_id", field=models.BigIntegerField(unique=True)
        ),
    ]
