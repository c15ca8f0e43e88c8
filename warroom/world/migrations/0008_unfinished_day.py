from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('world', '0007_banner'),
    ]

    operations = [
        migrations.AddField(
            model_name='world',
            name='behind_since',
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name='world',
            name='unfinished_day',
            field=models.JSONField(default=dict),
        ),
    ]
