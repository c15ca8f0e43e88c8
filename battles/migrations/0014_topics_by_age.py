from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("battles", "0013_own_rules_and_morale")]

    operations = [
        migrations.AddIndex(
            model_name="topic", index=models.Index(fields=["at"], name="topics_by_age")
        ),
    ]
