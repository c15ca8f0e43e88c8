import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('ledgers', '0001_initial'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name='Engagement',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('number', models.PositiveIntegerField()),
                ('kind', models.CharField(choices=[('field', 'The battle'), ('naval', 'The sea battle'), ('archery', "The archers' fight"), ('duel', 'The single combat'), ('breach', 'The assault'), ('raid', 'The dragon raid')], max_length=10)),
                ('occasion', models.CharField(blank=True, choices=[('storm', 'The battle inside the walls'), ('sally', 'The sally'), ('relief', 'The relief')], max_length=10)),
                ('called_by', models.CharField(blank=True, max_length=8)),
                ('stage', models.CharField(choices=[('tally', 'Awaiting confirmation'), ('fighting', 'Under way'), ('coins', "Awaiting the God's Coin"), ('settled', 'Settled'), ('dropped', 'Never fought'), ('void', 'Void')], db_index=True, default='tally', max_length=10)),
                ('settings', models.JSONField()),
                ('rules_version', models.PositiveSmallIntegerField(default=1)),
                ('typed_dice', models.BooleanField(default=False)),
                ('secret', models.CharField(max_length=64)),
                ('commitment', models.CharField(max_length=64)),
                ('attacker_phrase', models.CharField(blank=True, max_length=100)),
                ('defender_phrase', models.CharField(blank=True, max_length=100)),
                ('revision', models.PositiveIntegerField(default=1)),
                ('shown_dice', models.JSONField(default=list)),
                ('retired_secrets', models.JSONField(default=list)),
                ('proof_data', models.JSONField(null=True)),
                ('state_data', models.JSONField(null=True)),
                ('opening_roll_data', models.JSONField(null=True)),
                ('contest_data', models.JSONField(null=True)),
                ('wall_data', models.JSONField(null=True)),
                ('blow_data', models.JSONField(null=True)),
                ('fates_data', models.JSONField(default=list)),
                ('outcome', models.TextField(blank=True)),
                ('opened_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('settled_at', models.DateTimeField(null=True)),
                ('forces', models.ManyToManyField(related_name='+', to='ledgers.force')),
            ],
            options={
                'ordering': ['number'],
            },
        ),
        migrations.CreateModel(
            name='Modifier',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('side', models.CharField(choices=[('attacker', 'Attacker'), ('defender', 'Defender')], max_length=8)),
                ('name', models.CharField(max_length=60)),
                ('amount', models.SmallIntegerField()),
                ('reason', models.CharField(max_length=300)),
                ('engagement', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='modifiers', to='battles.engagement')),
            ],
            options={
                'ordering': ['id'],
            },
        ),
        migrations.CreateModel(
            name='Order',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('actor_name', models.CharField(blank=True, max_length=150)),
                ('at', models.DateTimeField(default=django.utils.timezone.now)),
                ('side', models.CharField(choices=[('attacker', 'Attacker'), ('defender', 'Defender')], max_length=8)),
                ('from_turn', models.PositiveIntegerField()),
                ('retreat_at', models.PositiveBigIntegerField(null=True)),
                ('salt', models.CharField(max_length=32)),
                ('commitment', models.CharField(max_length=64)),
                ('actor', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('engagement', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='orders', to='battles.engagement')),
            ],
            options={
                'ordering': ['id'],
            },
        ),
        migrations.CreateModel(
            name='Revision',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('actor_name', models.CharField(blank=True, max_length=150)),
                ('at', models.DateTimeField(default=django.utils.timezone.now)),
                ('number', models.PositiveIntegerField()),
                ('turns_data', models.JSONField()),
                ('fates_data', models.JSONField()),
                ('outcome', models.TextField(blank=True)),
                ('proof_data', models.JSONField(null=True)),
                ('changes', models.TextField()),
                ('reason', models.CharField(max_length=300)),
                ('actor', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('engagement', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='revisions', to='battles.engagement')),
            ],
            options={
                'ordering': ['number'],
            },
        ),
        migrations.CreateModel(
            name='TallyVersion',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('actor_name', models.CharField(blank=True, max_length=150)),
                ('at', models.DateTimeField(default=django.utils.timezone.now)),
                ('version', models.PositiveIntegerField()),
                ('first_turn', models.PositiveIntegerField(default=1)),
                ('change', models.TextField(blank=True)),
                ('end_state_data', models.JSONField(null=True)),
                ('tally_data', models.JSONField()),
                ('roster_data', models.JSONField()),
                ('actor', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('engagement', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='tallies', to='battles.engagement')),
            ],
            options={
                'ordering': ['version'],
            },
        ),
        migrations.CreateModel(
            name='Dispute',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('actor_name', models.CharField(blank=True, max_length=150)),
                ('at', models.DateTimeField(default=django.utils.timezone.now)),
                ('side', models.CharField(choices=[('attacker', 'Attacker'), ('defender', 'Defender')], max_length=8)),
                ('note', models.CharField(max_length=1000)),
                ('is_open', models.BooleanField(default=True)),
                ('actor', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('sheet', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='disputes', to='battles.tallyversion')),
            ],
            options={
                'ordering': ['id'],
            },
        ),
        migrations.CreateModel(
            name='Confirmation',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('actor_name', models.CharField(blank=True, max_length=150)),
                ('at', models.DateTimeField(default=django.utils.timezone.now)),
                ('side', models.CharField(choices=[('attacker', 'Attacker'), ('defender', 'Defender')], max_length=8)),
                ('actor', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('sheet', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='confirmations', to='battles.tallyversion')),
            ],
        ),
        migrations.CreateModel(
            name='Topic',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('actor_name', models.CharField(blank=True, max_length=150)),
                ('at', models.DateTimeField(default=django.utils.timezone.now)),
                ('kind', models.CharField(choices=[('field', 'Open field'), ('naval', 'Sea battle'), ('siege', 'Siege')], max_length=10)),
                ('title', models.CharField(max_length=120)),
                ('thread_url', models.URLField(blank=True, max_length=500)),
                ('state', models.CharField(choices=[('tally', 'Awaiting confirmation'), ('fighting', 'Under way'), ('besieged', 'At the gates'), ('finished', 'Finished'), ('void', 'Void')], db_index=True, default='tally', max_length=10)),
                ('settings', models.JSONField()),
                ('is_hidden', models.BooleanField(default=False)),
                ('typed_dice', models.BooleanField(default=False)),
                ('next_secret', models.CharField(max_length=64)),
                ('days', models.PositiveIntegerField(default=0)),
                ('last_assault_day', models.PositiveIntegerField(null=True)),
                ('result', models.CharField(blank=True, max_length=8)),
                ('outcome', models.TextField(blank=True)),
                ('finished_at', models.DateTimeField(null=True)),
                ('revision', models.PositiveIntegerField(default=0)),
                ('actor', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('castle', models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='sieges', to='ledgers.castle')),
                ('claim', models.OneToOneField(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='ledgers.claim')),
                ('follows', models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='sequels', to='battles.topic')),
                ('place', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='topics', to='ledgers.place')),
                ('prize_to', models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='ledgers.house')),
            ],
            options={
                'ordering': ['id'],
            },
        ),
        migrations.CreateModel(
            name='Post',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('actor_name', models.CharField(blank=True, max_length=150)),
                ('at', models.DateTimeField(default=django.utils.timezone.now)),
                ('speaks_for', models.CharField(max_length=200)),
                ('body', models.TextField()),
                ('actor', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('topic', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='posts', to='battles.topic')),
            ],
            options={
                'ordering': ['id'],
            },
        ),
        migrations.CreateModel(
            name='Party',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('side', models.CharField(choices=[('attacker', 'Attacker'), ('defender', 'Defender')], max_length=8)),
                ('name', models.CharField(max_length=200)),
                ('royal', models.BooleanField(default=False)),
                ('phrase', models.CharField(blank=True, max_length=100)),
                ('last_raid_day', models.PositiveIntegerField(null=True)),
                ('captain', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='captaincies', to=settings.AUTH_USER_MODEL)),
                ('house', models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='ledgers.house')),
                ('retreat_to', models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='ledgers.place')),
                ('topic', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='parties', to='battles.topic')),
            ],
            options={
                'ordering': ['id'],
            },
        ),
        migrations.CreateModel(
            name='Participant',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('side', models.CharField(choices=[('attacker', 'Attacker'), ('defender', 'Defender')], max_length=8)),
                ('was_due_at', models.DateTimeField(null=True)),
                ('joined_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('has_left', models.BooleanField(default=False)),
                ('force', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='participations', to='ledgers.force')),
                ('hurried', models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='ledgers.movement')),
                ('topic', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='participants', to='battles.topic')),
            ],
            options={
                'ordering': ['id'],
            },
        ),
        migrations.CreateModel(
            name='Offer',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('actor_name', models.CharField(blank=True, max_length=150)),
                ('at', models.DateTimeField(default=django.utils.timezone.now)),
                ('side', models.CharField(choices=[('attacker', 'Attacker'), ('defender', 'Defender')], max_length=8)),
                ('text', models.TextField(blank=True)),
                ('state', models.CharField(choices=[('open', 'Open'), ('accepted', 'Accepted'), ('refused', 'Refused'), ('countered', 'Countered'), ('withdrawn', 'Withdrawn'), ('lapsed', 'Lapsed')], default='open', max_length=10)),
                ('outcome', models.CharField(blank=True, choices=[('goes_on', 'The siege goes on'), ('peace', 'Nobody fights, and both sides stay'), ('attacker_retreats', 'The attacker retreats'), ('defender_retreats', 'The defender retreats'), ('attacker_surrenders', 'The attacker surrenders'), ('defender_surrenders', 'The defender surrenders')], max_length=20)),
                ('promises_data', models.JSONField(default=dict)),
                ('promises_text', models.TextField(blank=True)),
                ('stakes', models.CharField(blank=True, choices=[('honour', 'Honour alone: the fight goes on'), ('retreat', "The loser's side retreats"), ('surrender', "The loser's side surrenders")], max_length=10)),
                ('attacker_champion', models.CharField(blank=True, max_length=60)),
                ('defender_champion', models.CharField(blank=True, max_length=60)),
                ('actor', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('castle_to', models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='ledgers.house')),
                ('duel', models.OneToOneField(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='challenge', to='battles.engagement')),
                ('topic', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='offers', to='battles.topic')),
            ],
            options={
                'ordering': ['id'],
            },
        ),
        migrations.CreateModel(
            name='Event',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('actor_name', models.CharField(blank=True, max_length=150)),
                ('at', models.DateTimeField(default=django.utils.timezone.now)),
                ('text', models.TextField()),
                ('actor', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('engagement', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='battles.engagement')),
                ('topic', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='events', to='battles.topic')),
            ],
            options={
                'ordering': ['id'],
            },
        ),
        migrations.AddField(
            model_name='engagement',
            name='topic',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='engagements', to='battles.topic'),
        ),
        migrations.CreateModel(
            name='Turn',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('actor_name', models.CharField(blank=True, max_length=150)),
                ('at', models.DateTimeField(default=django.utils.timezone.now)),
                ('number', models.PositiveIntegerField()),
                ('record_data', models.JSONField()),
                ('actor', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('engagement', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='turns', to='battles.engagement')),
                ('sheet', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='turns', to='battles.tallyversion')),
            ],
            options={
                'ordering': ['id'],
            },
        ),
        migrations.CreateModel(
            name='Wait',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('what', models.TextField()),
                ('since', models.DateTimeField(default=django.utils.timezone.now)),
                ('counted_to', models.DateTimeField(default=django.utils.timezone.now)),
                ('waited', models.DurationField()),
                ('is_reminded', models.BooleanField(default=False)),
                ('is_late', models.BooleanField(default=False)),
                ('topic', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='waits', to='battles.topic')),
                ('who', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to=settings.AUTH_USER_MODEL)),
            ],
        ),
        migrations.CreateModel(
            name='War',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=60)),
                ('key', models.TextField(editable=False, unique=True)),
                ('story', models.TextField(blank=True)),
                ('first_camp', models.CharField(max_length=60)),
                ('second_camp', models.CharField(max_length=60)),
                ('first_houses', models.ManyToManyField(related_name='+', to='ledgers.house')),
                ('second_houses', models.ManyToManyField(related_name='+', to='ledgers.house')),
            ],
            options={
                'ordering': ['key'],
                'abstract': False,
            },
        ),
        migrations.AddField(
            model_name='topic',
            name='war',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='topics', to='battles.war'),
        ),
        migrations.CreateModel(
            name='Command',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('side', models.CharField(choices=[('attacker', 'Attacker'), ('defender', 'Defender')], max_length=8)),
                ('has_left', models.BooleanField(default=False)),
                ('consented_by', models.CharField(blank=True, max_length=150)),
                ('character', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='commands', to='ledgers.character')),
                ('engagement', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='commands', to='battles.engagement')),
            ],
            options={
                'ordering': ['id'],
                'constraints': [models.UniqueConstraint(fields=('engagement', 'character'), name='commands_once')],
            },
        ),
        migrations.AddConstraint(
            model_name='tallyversion',
            constraint=models.UniqueConstraint(fields=('engagement', 'version'), name='drawn_once'),
        ),
        migrations.AddConstraint(
            model_name='confirmation',
            constraint=models.UniqueConstraint(fields=('sheet', 'side'), name='confirmed_once'),
        ),
        migrations.AddConstraint(
            model_name='party',
            constraint=models.UniqueConstraint(fields=('topic', 'side'), name='one_party_a_side'),
        ),
        migrations.AddConstraint(
            model_name='participant',
            constraint=models.UniqueConstraint(fields=('topic', 'force'), name='on_one_side'),
        ),
        migrations.AddConstraint(
            model_name='engagement',
            constraint=models.UniqueConstraint(fields=('topic', 'number'), name='numbered_once'),
        ),
        migrations.AddConstraint(
            model_name='turn',
            constraint=models.UniqueConstraint(fields=('engagement', 'number'), name='played_once'),
        ),
        migrations.AddIndex(
            model_name='topic',
            index=models.Index(fields=['state', 'finished_at'], name='battles_top_state_c65daf_idx'),
        ),
        migrations.AddIndex(
            model_name='topic',
            index=models.Index(condition=models.Q(('is_hidden', True)), fields=['id'], name='hidden_topics'),
        ),
    ]
