"""What the site needs of the machine and the services round it."""

import re
import socket
import ssl
import subprocess
import sys

import pytest
import redis
import trustme
from django.core.mail import get_connection
from django.db import connection

from tests.commands import ROOT, environment, warroom
from tests.services.processes import Process, free_port, wait_for


def python(script, folder, **variables):
    variables = environment(folder, DJANGO_SETTINGS_MODULE="warroom.settings", **variables)
    command = [sys.executable, "-c", script]
    return subprocess.check_output(command, env=variables, cwd=ROOT, text=True, timeout=60).strip()


@pytest.mark.slow
@pytest.mark.parametrize(("query", "seconds"), [("", "5"), ("?connect_timeout=20", "20")])
def test_postgresql_has_a_connect_timeout_that_the_url_can_change(tmp_path, query, seconds):
    script = "from django.db import connection as it\n"
    script += "print(it.get_connection_params()['connect_timeout'])"
    assert python(script, tmp_path, DATABASE_URL=f"postgres://127.0.0.1/unused{query}") == seconds


@pytest.mark.services
def test_a_postgresql_that_never_answers_is_given_up_on(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        url = f"postgres://127.0.0.1:{silent.getsockname()[1]}/warroom"
        done = warroom("prepare", folder=tmp_path, DATABASE_URL=url)
    assert "Cannot use the database: connection timeout expired" in done.stderr


REACH_REDIS = """
from django.core.cache import cache
from warroom.celery import app
for reach in (lambda: cache.shared.get("it"), lambda: app.connection().connect()):
    try:
        reach()
        print("reached")
    except Exception as error:
        print("refused" if "CERTIFICATE_VERIFY_FAILED" in str(error) else repr(error))
"""


@pytest.mark.services
@pytest.mark.parametrize(
    ("certified", "query", "outcome"),
    [
        ("127.0.0.1", "", "refused"),
        ("127.0.0.1", "?ssl_ca_certs={root}", "reached"),
        ("other.example.org", "?ssl_ca_certs={root}", "refused"),
        ("other.example.org", "?ssl_cert_reqs=none", "reached"),
    ],
)
def test_the_cache_and_the_queue_check_redis_certificate(tmp_path, certified, query, outcome):
    authority, port = trustme.CA(), free_port()
    root, own = tmp_path / "root.pem", tmp_path / "own.pem"
    authority.cert_pem.write_to_path(root)
    authority.issue_cert(certified).private_key_and_cert_chain_pem.write_to_path(own)
    command = ["redis-server", "--bind", "127.0.0.1", "--port", "0", "--tls-port", str(port)]
    command += ["--tls-cert-file", own, "--tls-key-file", own, "--tls-auth-clients", "no"]
    url = f"rediss://127.0.0.1:{port}/0"

    def answers():
        try:
            return redis.Redis.from_url(url, ssl_cert_reqs="none").ping()
        except redis.ConnectionError:
            return False

    server = Process([*command, "--save", ""], cwd=tmp_path, stdout=subprocess.DEVNULL)
    try:
        wait_for(answers, "Redis to start")
        said = python(REACH_REDIS, tmp_path, REDIS_URL=url + query.format(root=root))
    finally:
        server.stop()
    assert said.splitlines() == [outcome, outcome]


def test_mail_trusts_certifis_roots(tmp_path, monkeypatch):
    script = "from django.conf import settings; print(settings.EMAIL_BACKEND)"
    backend = python(script, tmp_path, EMAIL_URL="smtp+tls://127.0.0.1:587")
    trustme.CA(organization_name="Citadel").cert_pem.write_to_path(tmp_path / "roots.pem")
    monkeypatch.setattr("certifi.where", lambda: str(tmp_path / "roots.pem"))
    context = get_connection(backend).ssl_context
    assert "Citadel" in str(context.get_ca_certs())
    assert (context.verify_mode, context.check_hostname) == (ssl.CERT_REQUIRED, True)


def test_time_zones_need_no_files_of_the_system(tmp_path):
    script = "import zoneinfo; print(zoneinfo.ZoneInfo('Europe/London'))"
    assert python(script, tmp_path, PYTHONTZPATH="") == "Europe/London"
    assert re.search(r"^tzdata==\S+ \\$", (ROOT / "requirements/run.txt").read_text(), re.M)


def test_the_image_keeps_its_data_in_a_volume():
    image = (ROOT / "Dockerfile").read_text()
    folder = re.search(r"WARROOM_DATA_DIR=(\S+)", image)[1]
    assert f"\nVOLUME {folder}\n" in image


@pytest.mark.services
def test_postgresql_compiles_no_query(db):
    with connection.cursor() as cursor:
        assert cursor.execute("SHOW jit").fetchone() == ("off",)
