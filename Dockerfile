FROM python:3.11-slim AS build
ENV PIP_NO_CACHE_DIR=1 PIP_DISABLE_PIP_VERSION_CHECK=1
WORKDIR /src
# The dependencies come first, so that a change to the code reuses their layer.
COPY requirements/run.txt requirements/
RUN python -m venv /opt/warroom \
    && /opt/warroom/bin/pip install --require-hashes -r requirements/run.txt
COPY . .
RUN /opt/warroom/bin/pip install --no-deps .

FROM python:3.11-slim
RUN groupadd --gid 10001 warroom \
    && useradd --uid 10001 --gid 10001 --home-dir /data --create-home warroom
COPY --from=build /opt/warroom /opt/warroom
ENV PATH=/opt/warroom/bin:$PATH PYTHONUNBUFFERED=1 WARROOM_DATA_DIR=/data
USER 10001:10001
WORKDIR /data
VOLUME /data
EXPOSE 8000
# docker-compose.yml gives each service its own command. Alone, the image is the whole site.
CMD ["warroom", "serve", "--host", "0.0.0.0"]
