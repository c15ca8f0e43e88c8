from django.apps.registry import Apps
from django.db import migrations


def move_due_times_to_the_marches(apps: Apps, schema_editor: object) -> None:
    Movement = apps.get_model("ledgers", "Movement")
    hurried = apps.get_model("battles", "Participant").objects.exclude(hurried=None)
    for pk, due in hurried.order_by("id").values_list("hurried", "was_due_at"):
        Movement.objects.filter(pk=pk, state="arrived").update(was_due_at=due)


def time_marches_from_the_pause(apps: Apps, schema_editor: object) -> None:
    """One that set out in the present pause was timed from then, not from the pause's start."""
    world = apps.get_model("world", "World").objects.exclude(paused_at=None).first()
    if world is None:
        return
    late = apps.get_model("ledgers", "Movement").objects.filter(set_out_at__gt=world.paused_at)
    for march in list(late):
        by, march.set_out_at = march.set_out_at - world.paused_at, world.paused_at
        if march.state == "accepted":
            march.arrives_at -= by
        elif march.was_due_at:
            march.was_due_at -= by
        march.save(update_fields=["set_out_at", "arrives_at", "was_due_at"])


class Migration(migrations.Migration):
    dependencies = [
        ("battles", "0001_initial"),
        ("ledgers", "0002_hurried_marches"),
        ("world", "0001_initial"),
    ]

    operations = [
        migrations.RunPython(move_due_times_to_the_marches, migrations.RunPython.noop),
        migrations.RunPython(time_marches_from_the_pause, migrations.RunPython.noop),
        migrations.RemoveField(model_name="participant", name="was_due_at"),
    ]
