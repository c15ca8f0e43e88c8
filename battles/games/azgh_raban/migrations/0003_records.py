from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('azgh_raban', '0002_free_unplayed_brands'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name='patron',
            name='binaskaths',
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name='patron',
            name='drawn',
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name='patron',
            name='durins_beards',
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name='patron',
            name='lost',
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name='patron',
            name='perfect_strikes',
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name='patron',
            name='refusals',
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name='patron',
            name='won',
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddIndex(
            model_name='patron',
            index=models.Index(fields=['-won', 'lost', 'id'], name='patrons_by_record'),
        ),
    ]
