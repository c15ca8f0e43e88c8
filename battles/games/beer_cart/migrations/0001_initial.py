import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name='Match',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('secret', models.CharField(max_length=64)),
                ('revision', models.PositiveIntegerField(default=1)),
                ('opened_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('moved_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('proof_data', models.JSONField(null=True)),
                ('state', models.CharField(choices=[('invited', 'A challenge'), ('playing', 'Being played'), ('finished', 'Finished'), ('void', 'Called off')], db_index=True, max_length=10)),
                ('rules_version', models.PositiveSmallIntegerField(default=1)),
                ('stake', models.CharField(blank=True, max_length=100)),
                ('mild_umpires', models.BooleanField(default=False)),
                ('runes', models.BooleanField(default=False)),
                ('steps', models.JSONField(default=list)),
                ('round', models.PositiveSmallIntegerField(default=0)),
                ('waits_for', models.PositiveSmallIntegerField(null=True)),
                ('how', models.CharField(blank=True, max_length=10)),
                ('winner', models.PositiveSmallIntegerField(null=True)),
            ],
            options={
                'ordering': ['-id'],
            },
        ),
        migrations.CreateModel(
            name='Army',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('side', models.PositiveSmallIntegerField()),
                ('name', models.CharField(max_length=150)),
                ('is_computer', models.BooleanField(default=False)),
                ('arranges', models.BooleanField(default=True)),
                ('leaves_choices', models.BooleanField(default=False)),
                ('phrase', models.CharField(blank=True, max_length=100)),
                ('member', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('match', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='armies', to='beer_cart.match')),
            ],
            options={
                'ordering': ['side'],
                'constraints': [models.UniqueConstraint(fields=('match', 'side'), name='one_army_a_side')],
            },
        ),
    ]
