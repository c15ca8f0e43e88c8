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
            name='Bet',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('stake', models.PositiveIntegerField()),
                ('state', models.CharField(choices=[('open', 'Waiting for a taker'), ('taken', 'Taken'), ('paid', 'Paid'), ('returned', 'Returned')], default='open', max_length=10)),
            ],
            options={
                'ordering': ['id'],
            },
        ),
        migrations.CreateModel(
            name='Patron',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('kind', models.CharField(choices=[('member', 'Member'), ('guest', 'Guest'), ('computer', 'Computer')], max_length=10)),
                ('name', models.CharField(max_length=150)),
                ('key', models.TextField(blank=True)),
                ('coins', models.PositiveIntegerField(default=0)),
                ('is_barred', models.BooleanField(default=False)),
                ('guest_of', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('member', models.OneToOneField(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='patron', to=settings.AUTH_USER_MODEL)),
            ],
        ),
        migrations.CreateModel(
            name='Entrant',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=220)),
                ('is_dwarf', models.BooleanField(default=False)),
                ('lot', models.PositiveSmallIntegerField(default=0)),
                ('is_coward', models.BooleanField(default=False)),
                ('has_withdrawn', models.BooleanField(default=False)),
                ('patron', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='%(class)ss', to='azgh_raban.patron')),
            ],
            options={
                'ordering': ['lot', 'id'],
            },
        ),
        migrations.CreateModel(
            name='CoinEntry',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('change', models.IntegerField()),
                ('cause', models.CharField(choices=[('first', 'A first purse'), ('refill', 'Refilled by staff'), ('stake', 'Staked'), ('won', 'Won'), ('returned', 'Returned')], max_length=10)),
                ('at', models.DateTimeField(default=django.utils.timezone.now)),
                ('bet', models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='entries', to='azgh_raban.bet')),
                ('patron', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='coin_entries', to='azgh_raban.patron')),
            ],
        ),
        migrations.AddField(
            model_name='bet',
            name='maker',
            field=models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to='azgh_raban.patron'),
        ),
        migrations.AddField(
            model_name='bet',
            name='taker',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='azgh_raban.patron'),
        ),
        migrations.AddField(
            model_name='bet',
            name='winner',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='azgh_raban.patron'),
        ),
        migrations.CreateModel(
            name='Seat',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=220)),
                ('is_dwarf', models.BooleanField(default=False)),
                ('number', models.PositiveSmallIntegerField()),
                ('is_coward', models.BooleanField(default=False)),
                ('has_accepted', models.BooleanField(default=True)),
                ('has_eaten', models.BooleanField(default=False)),
                ('pools', models.JSONField(null=True)),
                ('salt', models.CharField(blank=True, max_length=32)),
                ('phrase', models.CharField(blank=True, max_length=100)),
                ('rolls', models.JSONField(default=list)),
                ('quit', models.CharField(blank=True, choices=[('refused', 'Refused'), ('forfeited', 'Forfeited')], max_length=10)),
                ('outcome', models.CharField(blank=True, choices=[('won', 'Won'), ('drawn', 'Drawn'), ('lost', 'Lost')], max_length=10)),
                ('rounds_won', models.PositiveSmallIntegerField(default=0)),
                ('perfect_strikes', models.PositiveSmallIntegerField(default=0)),
                ('durins_beards', models.PositiveSmallIntegerField(default=0)),
                ('binaskaths', models.PositiveSmallIntegerField(default=0)),
                ('patron', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='%(class)ss', to='azgh_raban.patron')),
            ],
            options={
                'ordering': ['number'],
            },
        ),
        migrations.AddField(
            model_name='bet',
            name='backs',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='azgh_raban.seat'),
        ),
        migrations.CreateModel(
            name='Table',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('judicator_name', models.CharField(blank=True, max_length=150)),
                ('is_typed', models.BooleanField(default=False)),
                ('secret', models.CharField(max_length=64)),
                ('revision', models.PositiveIntegerField(default=1)),
                ('opened_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('moved_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('proof_data', models.JSONField(null=True)),
                ('state', models.CharField(choices=[('invited', 'A challenge'), ('meal', 'The meal and ale'), ('tactics', 'Tactics'), ('waiting', 'Waiting for the call'), ('rolling', 'Rolling'), ('finished', 'Finished'), ('void', 'Called off')], db_index=True, max_length=10)),
                ('judicator_agrees', models.BooleanField(default=True)),
                ('durins_beard', models.CharField(max_length=20)),
                ('is_knock_out', models.BooleanField(default=False)),
                ('announced', models.PositiveIntegerField(default=0)),
                ('former_judicator', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('judicator', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'ordering': ['-id'],
            },
        ),
        migrations.AddField(
            model_name='seat',
            name='table',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='seats', to='azgh_raban.table'),
        ),
        migrations.CreateModel(
            name='Onlooker',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('standing', models.CharField(choices=[('welcome', 'Welcome to speak'), ('hushed', 'Hushed'), ('removed', 'Removed from the table')], max_length=10)),
                ('member', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('table', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='onlookers', to='azgh_raban.table')),
            ],
        ),
        migrations.CreateModel(
            name='ChatLine',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('kind', models.CharField(choices=[('speech', 'Speech'), ('emote', 'Emote'), ('call', 'Call'), ('event', 'Event')], max_length=10)),
                ('name', models.CharField(blank=True, max_length=220)),
                ('text', models.TextField()),
                ('at', models.DateTimeField(default=django.utils.timezone.now)),
                ('author', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('table', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='lines', to='azgh_raban.table')),
            ],
            options={
                'ordering': ['id'],
            },
        ),
        migrations.CreateModel(
            name='Brand',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('judicator', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('patron', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='brands', to='azgh_raban.patron')),
                ('earned_at', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='brand', to='azgh_raban.table')),
                ('served_at', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='brands_served', to='azgh_raban.table')),
            ],
        ),
        migrations.AddField(
            model_name='bet',
            name='table',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='bets', to='azgh_raban.table'),
        ),
        migrations.CreateModel(
            name='Tournament',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('judicator_name', models.CharField(blank=True, max_length=150)),
                ('is_typed', models.BooleanField(default=False)),
                ('name', models.CharField(max_length=60)),
                ('kind', models.CharField(choices=[('round_robin', 'Round robin'), ('knock_out', 'Knock-out')], max_length=12)),
                ('state', models.CharField(choices=[('open', 'Open to entries'), ('playing', 'Being played'), ('finished', 'Finished'), ('void', 'Called off')], default='open', max_length=10)),
                ('opened_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('champion', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='azgh_raban.entrant')),
                ('judicator', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('organiser', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'ordering': ['-id'],
            },
        ),
        migrations.CreateModel(
            name='Fixture',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('stage', models.PositiveSmallIntegerField()),
                ('slot', models.PositiveSmallIntegerField()),
                ('is_done', models.BooleanField(default=False)),
                ('first', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='azgh_raban.entrant')),
                ('second', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='azgh_raban.entrant')),
                ('winner', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='azgh_raban.entrant')),
                ('table', models.OneToOneField(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='fixture', to='azgh_raban.table')),
                ('tournament', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='fixtures', to='azgh_raban.tournament')),
            ],
            options={
                'ordering': ['stage', 'slot'],
            },
        ),
        migrations.AddField(
            model_name='entrant',
            name='tournament',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='entrants', to='azgh_raban.tournament'),
        ),
        migrations.AddConstraint(
            model_name='patron',
            constraint=models.UniqueConstraint(fields=('guest_of', 'key'), name='one_guest_of_a_name'),
        ),
        migrations.AddConstraint(
            model_name='patron',
            constraint=models.UniqueConstraint(condition=models.Q(('kind', 'computer')), fields=('kind',), name='one_computer'),
        ),
        migrations.AddConstraint(
            model_name='coinentry',
            constraint=models.UniqueConstraint(condition=models.Q(('change__lt', 0)), fields=('bet', 'patron'), name='staked_once'),
        ),
        migrations.AddConstraint(
            model_name='coinentry',
            constraint=models.UniqueConstraint(condition=models.Q(('change__gt', 0)), fields=('bet', 'patron'), name='paid_once'),
        ),
        migrations.AddConstraint(
            model_name='seat',
            constraint=models.UniqueConstraint(fields=('table', 'number'), name='one_to_a_seat'),
        ),
        migrations.AddConstraint(
            model_name='onlooker',
            constraint=models.UniqueConstraint(fields=('table', 'member'), name='one_standing'),
        ),
        migrations.AddConstraint(
            model_name='entrant',
            constraint=models.UniqueConstraint(fields=('tournament', 'patron'), name='one_entry'),
        ),
    ]
