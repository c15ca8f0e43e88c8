from django.db import DatabaseError, connection
from django.http import HttpRequest, HttpResponse

from warroom.world.disk import disk_is_full, is_from_a_full_disk


def healthz(request: HttpRequest) -> HttpResponse:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
        fault = "disk full" if disk_is_full() else ""
    except DatabaseError as error:
        fault = "disk full" if is_from_a_full_disk(error) else "no database"
    status = 503 if fault else 200
    return HttpResponse(f"{fault or 'ok'}\n", content_type="text/plain", status=status)
