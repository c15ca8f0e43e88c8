import datetime
import django.db.models.deletion
import django.utils.timezone
import warroom.world.models
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name='StaffLogEntry',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('actor_name', models.CharField(blank=True, max_length=150)),
                ('at', models.DateTimeField(default=django.utils.timezone.now)),
                ('summary', models.TextField()),
                ('reason', models.TextField(blank=True)),
                ('url', models.CharField(blank=True, max_length=200)),
                ('house_id', models.BigIntegerField(null=True)),
                ('interested', models.BooleanField(default=False)),
                ('actor', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'ordering': ['-id'],
            },
        ),
        migrations.CreateModel(
            name='World',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(default='Warroom', max_length=60)),
                ('house_rules', models.JSONField(default=dict)),
                ('hides_ledgers', models.BooleanField(default=False)),
                ('deadline', models.DurationField(default=datetime.timedelta(days=2))),
                ('shows_odds', models.BooleanField(default=True)),
                ('stamp', models.BigIntegerField(default=0)),
                ('time_zone', models.CharField(default='UTC', max_length=64)),
                ('day_length', models.DurationField(default=datetime.timedelta(days=1))),
                ('anchor', models.DateTimeField(default=warroom.world.models.next_midnight)),
                ('weekdays_off', models.JSONField(default=list)),
                ('dates_off', models.JSONField(default=list)),
                ('hold_after', models.DurationField(default=datetime.timedelta(days=2))),
                ('day', models.PositiveIntegerField(default=0)),
                ('next_day_at', models.DateTimeField(default=warroom.world.models.next_midnight)),
                ('paused_at', models.DateTimeField(null=True)),
                ('last_ran_at', models.DateTimeField(null=True)),
                ('attended_at', models.DateTimeField(default=django.utils.timezone.now)),
            ],
            options={
                'constraints': [models.CheckConstraint(condition=models.Q(('id', 1)), name='one_world')],
            },
        ),
        migrations.CreateModel(
            name='Receipt',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('key', models.CharField(max_length=64)),
                ('request_digest', models.CharField(max_length=64)),
                ('answer', models.JSONField()),
                ('at', models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
                ('member', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'constraints': [models.UniqueConstraint(fields=('member', 'key'), name='one_receipt')],
            },
        ),
    ]
