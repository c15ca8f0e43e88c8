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
            name='Castle',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=60)),
                ('key', models.TextField(editable=False, unique=True)),
                ('siege_level', models.PositiveSmallIntegerField()),
                ('yields', models.JSONField(default=dict)),
                ('last_day', models.PositiveIntegerField(default=0)),
                ('fault', models.CharField(blank=True, max_length=100)),
            ],
            options={
                'ordering': ['key'],
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='Claim',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('label', models.CharField(max_length=200)),
                ('url', models.CharField(max_length=200)),
                ('is_fighting', models.BooleanField(default=False)),
            ],
        ),
        migrations.CreateModel(
            name='Day',
            fields=[
                ('number', models.PositiveIntegerField(primary_key=True, serialize=False)),
                ('due_at', models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name='Good',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=60)),
                ('key', models.TextField(editable=False, unique=True)),
                ('slug', models.SlugField(max_length=80, unique=True)),
                ('use', models.CharField(choices=[('store', 'None: it is only kept and traded'), ('scorpion', 'Shoots at dragons'), ('engine', 'Adds its bonus to an assault')], default='store', max_length=10)),
                ('bonus', models.PositiveSmallIntegerField(default=0)),
            ],
            options={
                'ordering': ['id'],
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='Place',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=60)),
                ('key', models.TextField(editable=False, unique=True)),
                ('terrain', models.CharField(choices=[('inland', 'Inland: armies only'), ('coast', 'Coast or port: armies and fleets'), ('sea', 'Open sea: fleets only')], default='inland', max_length=10)),
                ('across', models.PositiveSmallIntegerField(null=True)),
                ('down', models.PositiveSmallIntegerField(null=True)),
            ],
            options={
                'ordering': ['key'],
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='Price',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('resource', models.CharField(max_length=80, unique=True)),
                ('gold', models.PositiveIntegerField()),
                ('lot', models.PositiveIntegerField(default=1)),
            ],
            options={
                'ordering': ['id'],
            },
        ),
        migrations.CreateModel(
            name='Blockade',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('settings', models.JSONField()),
                ('cuts_supply', models.BooleanField()),
                ('days', models.PositiveIntegerField(default=0)),
                ('is_paused', models.BooleanField(default=False)),
                ('awaits_settlement', models.BooleanField(default=False)),
                ('hungry_from', models.JSONField(null=True)),
                ('garrison_is_fighting', models.BooleanField(default=False)),
                ('owed_dead', models.PositiveBigIntegerField(default=0)),
                ('castle', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='blockade', to='ledgers.castle')),
            ],
        ),
        migrations.CreateModel(
            name='Force',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('kind', models.CharField(choices=[('army', 'Army'), ('fleet', 'Fleet'), ('garrison', 'Garrison'), ('pool', 'Pool')], max_length=10)),
                ('name', models.CharField(max_length=100)),
                ('landing_waits', models.BooleanField(default=False)),
                ('is_disbanded', models.BooleanField(default=False)),
                ('aboard', models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='passengers', to='ledgers.force')),
                ('claim', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='forces', to='ledgers.claim')),
                ('lent_to', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='borrowed_forces', to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'ordering': ['id'],
            },
        ),
        migrations.CreateModel(
            name='Character',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=60)),
                ('key', models.TextField(editable=False, unique=True)),
                ('state', models.CharField(choices=[('proposed', 'Waiting for approval'), ('free', 'Alive and free'), ('captive', 'Captive'), ('dead', 'Dead')], db_index=True, default='proposed', max_length=10)),
                ('title', models.CharField(blank=True, choices=[('king', 'the King'), ('hand', 'the Hand')], max_length=10)),
                ('is_dwarf', models.BooleanField(default=False)),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('player', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='characters', to=settings.AUTH_USER_MODEL)),
                ('claim', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='characters', to='ledgers.claim')),
                ('force', models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='characters', to='ledgers.force')),
            ],
            options={
                'ordering': ['key'],
                'abstract': False,
            },
        ),
        migrations.AddField(
            model_name='castle',
            name='garrison',
            field=models.OneToOneField(on_delete=django.db.models.deletion.PROTECT, related_name='castle', to='ledgers.force'),
        ),
        migrations.CreateModel(
            name='House',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=60)),
                ('key', models.TextField(editable=False, unique=True)),
                ('slug', models.SlugField(max_length=80, unique=True)),
                ('strength', models.PositiveSmallIntegerField()),
                ('sea', models.PositiveSmallIntegerField()),
                ('field_colour', models.CharField(default='#7a2e22', max_length=7)),
                ('charge_colour', models.CharField(default='#e2c368', max_length=7)),
                ('former_names', models.JSONField(default=list)),
                ('levy_cap', models.PositiveBigIntegerField(null=True)),
                ('is_hidden', models.BooleanField(db_index=True, default=False)),
                ('is_extinct', models.BooleanField(default=False)),
                ('head', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='ledgers.character')),
                ('heir', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='ledgers.character')),
                ('holders', models.ManyToManyField(related_name='houses', to=settings.AUTH_USER_MODEL)),
                ('seat', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='ledgers.castle')),
            ],
            options={
                'ordering': ['key'],
                'abstract': False,
            },
        ),
        migrations.AddField(
            model_name='force',
            name='house',
            field=models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='forces', to='ledgers.house'),
        ),
        migrations.AddField(
            model_name='force',
            name='passage_for',
            field=models.ManyToManyField(related_name='+', to='ledgers.house'),
        ),
        migrations.CreateModel(
            name='Dragon',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=60)),
                ('key', models.TextField(editable=False, unique=True)),
                ('size', models.CharField(choices=[('large', 'Large'), ('teenage', 'Teenage'), ('infant', 'Infant')], max_length=10)),
                ('state', models.CharField(choices=[('fit', 'Fit'), ('wounded', 'Wounded'), ('dead', 'Dead')], default='fit', max_length=10)),
                ('awaits_fate', models.BooleanField(default=False)),
                ('force', models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='dragons', to='ledgers.force')),
                ('house', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='dragons', to='ledgers.house')),
            ],
            options={
                'ordering': ['id'],
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='Deal',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('actor_name', models.CharField(blank=True, max_length=150)),
                ('at', models.DateTimeField(default=django.utils.timezone.now)),
                ('gives_data', models.JSONField()),
                ('asks_data', models.JSONField()),
                ('summary', models.TextField()),
                ('text', models.TextField(blank=True)),
                ('state', models.CharField(choices=[('open', 'Open'), ('accepted', 'Accepted'), ('refused', 'Refused'), ('withdrawn', 'Withdrawn')], db_index=True, default='open', max_length=10)),
                ('actor', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('partner', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='deals_offered', to='ledgers.house')),
                ('proposer', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='deals_proposed', to='ledgers.house')),
            ],
            options={
                'ordering': ['id'],
            },
        ),
        migrations.AddField(
            model_name='character',
            name='house',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='characters', to='ledgers.house'),
        ),
        migrations.CreateModel(
            name='Petition',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('actor_name', models.CharField(blank=True, max_length=150)),
                ('at', models.DateTimeField(default=django.utils.timezone.now)),
                ('kind', models.CharField(choices=[('muster', 'Muster'), ('disband', 'Disband'), ('execute', 'Execute')], max_length=10)),
                ('men', models.PositiveBigIntegerField(default=0)),
                ('captives_data', models.JSONField(default=dict)),
                ('summary', models.TextField()),
                ('state', models.CharField(choices=[('pending', 'Pending'), ('approved', 'Approved'), ('declined', 'Declined'), ('withdrawn', 'Withdrawn')], db_index=True, default='pending', max_length=10)),
                ('decided_by', models.CharField(blank=True, max_length=150)),
                ('reason', models.CharField(blank=True, max_length=300)),
                ('actor', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('force', models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='ledgers.force')),
                ('house', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='petitions', to='ledgers.house')),
            ],
            options={
                'ordering': ['id'],
            },
        ),
        migrations.AddField(
            model_name='force',
            name='came_from',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='ledgers.place'),
        ),
        migrations.AddField(
            model_name='force',
            name='place',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='forces', to='ledgers.place'),
        ),
        migrations.AddField(
            model_name='character',
            name='place',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='lone_characters', to='ledgers.place'),
        ),
        migrations.AddField(
            model_name='castle',
            name='place',
            field=models.OneToOneField(on_delete=django.db.models.deletion.PROTECT, related_name='castle', to='ledgers.place'),
        ),
        migrations.CreateModel(
            name='Posting',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('actor_name', models.CharField(blank=True, max_length=150)),
                ('at', models.DateTimeField(default=django.utils.timezone.now)),
                ('cause', models.CharField(choices=[('adjustment', 'Staff adjustment'), ('movement', 'Troop movement'), ('transfer', 'Regrouping'), ('battle', 'Battle'), ('siege', 'Siege'), ('hunger', 'Hunger'), ('daily', "A day's food and yields"), ('trade', 'Goods sent'), ('purchase', 'Purchase'), ('correction', 'Correction'), ('ransom', 'Ransom or exchange'), ('release', 'Release'), ('execution', 'Execution'), ('muster', 'Muster'), ('disband', 'Disbanding')], max_length=20)),
                ('reason', models.TextField(blank=True)),
                ('label', models.CharField(blank=True, max_length=200)),
                ('url', models.CharField(blank=True, db_index=True, max_length=200)),
                ('source', models.CharField(blank=True, max_length=80)),
                ('revision', models.PositiveIntegerField(default=1)),
                ('actor', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('undone_by', models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='ledgers.posting')),
            ],
        ),
        migrations.CreateModel(
            name='Imprint',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('model', models.CharField(max_length=20)),
                ('row_id', models.BigIntegerField()),
                ('before', models.JSONField()),
                ('after', models.JSONField()),
                ('posting', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='imprints', to='ledgers.posting')),
            ],
        ),
        migrations.CreateModel(
            name='Entry',
            fields=[
                ('seq', models.BigIntegerField(primary_key=True, serialize=False)),
                ('resource', models.CharField(max_length=80)),
                ('change', models.BigIntegerField()),
                ('balance', models.PositiveBigIntegerField(null=True)),
                ('detail', models.TextField(blank=True)),
                ('toll', models.CharField(blank=True, choices=[('dead', 'Dead'), ('starved', 'Starved'), ('captured', 'Captured')], max_length=10)),
                ('is_daily', models.BooleanField(default=False)),
                ('force', models.ForeignKey(db_index=False, null=True, on_delete=django.db.models.deletion.PROTECT, related_name='entries', to='ledgers.force')),
                ('house', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.PROTECT, related_name='entries', to='ledgers.house')),
                ('of_house', models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='ledgers.house')),
                ('posting', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='entries', to='ledgers.posting')),
            ],
            options={
                'ordering': ['seq'],
            },
        ),
        migrations.CreateModel(
            name='Region',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=60)),
                ('key', models.TextField(editable=False, unique=True)),
                ('homeland', models.PositiveSmallIntegerField()),
            ],
            options={
                'ordering': ['key'],
                'abstract': False,
                'constraints': [models.CheckConstraint(condition=models.Q(('homeland__range', (1, 5))), name='region_homeland_in_range')],
            },
        ),
        migrations.AddField(
            model_name='place',
            name='region',
            field=models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='places', to='ledgers.region'),
        ),
        migrations.AddField(
            model_name='house',
            name='region',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='houses', to='ledgers.region'),
        ),
        migrations.CreateModel(
            name='Road',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('by_sea', models.BooleanField()),
                ('days', models.DecimalField(decimal_places=2, max_digits=5)),
                ('end', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='ledgers.place')),
                ('start', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='ledgers.place')),
            ],
            options={
                'ordering': ['id'],
            },
        ),
        migrations.CreateModel(
            name='Stock',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('resource', models.CharField(max_length=80)),
                ('amount', models.PositiveBigIntegerField(default=0)),
                ('force', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='stocks', to='ledgers.force')),
                ('of_house', models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='ledgers.house')),
            ],
            options={
                'ordering': ['id'],
            },
        ),
        migrations.CreateModel(
            name='Veil',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('url', models.CharField(max_length=200, unique=True)),
                ('houses', models.ManyToManyField(related_name='+', to='ledgers.house')),
            ],
        ),
        migrations.CreateModel(
            name='CastleDay',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('garrison', models.PositiveBigIntegerField()),
                ('food', models.PositiveBigIntegerField()),
                ('gold', models.PositiveBigIntegerField()),
                ('is_hungry', models.BooleanField()),
                ('castle', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='days', to='ledgers.castle')),
                ('day', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to='ledgers.day')),
            ],
            options={
                'ordering': ['day_id'],
                'constraints': [models.UniqueConstraint(fields=('castle', 'day'), name='a_day_counts_once')],
            },
        ),
        migrations.CreateModel(
            name='HouseRequest',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('note', models.CharField(blank=True, max_length=300)),
                ('at', models.DateTimeField(default=django.utils.timezone.now)),
                ('house', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='requests', to='ledgers.house')),
                ('member', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='house_requests', to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'ordering': ['id'],
                'constraints': [models.UniqueConstraint(fields=('member', 'house'), name='one_request')],
            },
        ),
        migrations.CreateModel(
            name='Movement',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('actor_name', models.CharField(blank=True, max_length=150)),
                ('at', models.DateTimeField(default=django.utils.timezone.now)),
                ('is_secret', models.BooleanField(default=False)),
                ('is_retreat', models.BooleanField(default=False)),
                ('state', models.CharField(choices=[('pending', 'Pending'), ('accepted', 'Accepted'), ('arrived', 'Arrived'), ('rejected', 'Rejected'), ('withdrawn', 'Withdrawn')], default='pending', max_length=10)),
                ('men', models.PositiveBigIntegerField()),
                ('ships', models.PositiveBigIntegerField()),
                ('manifest', models.TextField()),
                ('note', models.CharField(blank=True, max_length=300)),
                ('thread_url', models.URLField(blank=True, max_length=500)),
                ('decided_by', models.CharField(blank=True, max_length=150)),
                ('reason', models.CharField(blank=True, max_length=300)),
                ('route', models.TextField(blank=True)),
                ('route_days', models.DecimalField(decimal_places=2, max_digits=9, null=True)),
                ('recall_asked_at', models.DateTimeField(null=True)),
                ('set_out_at', models.DateTimeField(null=True)),
                ('arrives_at', models.DateTimeField(null=True)),
                ('actor', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('force', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='movements', to='ledgers.force')),
                ('split_from', models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='ledgers.force')),
                ('came_from', models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='ledgers.place')),
                ('destination', models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='arrivals', to='ledgers.place')),
                ('origin', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to='ledgers.place')),
            ],
            options={
                'ordering': ['id'],
                'indexes': [models.Index(fields=['state', 'arrives_at'], name='ledgers_mov_state_f2e014_idx')],
                'constraints': [models.UniqueConstraint(condition=models.Q(('state__in', ['pending', 'accepted'])), fields=('force',), name='one_movement_at_a_time')],
            },
        ),
        migrations.AddConstraint(
            model_name='character',
            constraint=models.UniqueConstraint(condition=models.Q(('title', ''), _negated=True), fields=('title',), name='one_king_and_one_hand'),
        ),
        migrations.AddConstraint(
            model_name='character',
            constraint=models.CheckConstraint(condition=models.Q(('force', None), ('place', None), _connector='OR'), name='in_one_place'),
        ),
        migrations.AddConstraint(
            model_name='castle',
            constraint=models.CheckConstraint(condition=models.Q(('siege_level__range', (1, 6))), name='castle_siege_level_in_range'),
        ),
        migrations.AddConstraint(
            model_name='posting',
            constraint=models.UniqueConstraint(condition=models.Q(('source', ''), _negated=True), fields=('source', 'revision'), name='posted_once'),
        ),
        migrations.AddIndex(
            model_name='entry',
            index=models.Index(fields=['house', 'seq'], name='ledgers_ent_house_i_fa76d1_idx'),
        ),
        migrations.AddIndex(
            model_name='entry',
            index=models.Index(fields=['force', 'seq'], name='ledgers_ent_force_i_ed11f9_idx'),
        ),
        migrations.AddIndex(
            model_name='entry',
            index=models.Index(fields=['house', 'is_daily', 'seq'], name='ledgers_ent_house_i_f53c2a_idx'),
        ),
        migrations.AddIndex(
            model_name='entry',
            index=models.Index(fields=['is_daily', 'seq'], name='ledgers_ent_is_dail_315cc9_idx'),
        ),
        migrations.AddConstraint(
            model_name='house',
            constraint=models.CheckConstraint(condition=models.Q(('strength__range', (1, 5))), name='house_strength_in_range'),
        ),
        migrations.AddConstraint(
            model_name='house',
            constraint=models.CheckConstraint(condition=models.Q(('sea__range', (1, 5))), name='house_sea_in_range'),
        ),
        migrations.AddConstraint(
            model_name='road',
            constraint=models.UniqueConstraint(fields=('start', 'end', 'by_sea'), name='one_way'),
        ),
        migrations.AddConstraint(
            model_name='stock',
            constraint=models.UniqueConstraint(condition=models.Q(('of_house', None)), fields=('force', 'resource'), name='one_stock'),
        ),
        migrations.AddConstraint(
            model_name='stock',
            constraint=models.UniqueConstraint(fields=('force', 'resource', 'of_house'), name='one_stock_of_captives'),
        ),
    ]
