from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("battles", "0007_rule_systems_and_kinds")]

    operations = [
        migrations.RenameModel("Post", "Remark"),
        migrations.RemoveConstraint("confirmation", "confirmed_once"),
        migrations.RenameField("confirmation", "sheet", "tally_version"),
        migrations.AddConstraint(
            "confirmation",
            models.UniqueConstraint(fields=("tally_version", "side"), name="confirmed_once"),
        ),
        migrations.RenameField("dispute", "sheet", "tally_version"),
        migrations.RenameField("turn", "sheet", "tally_version"),
    ]
