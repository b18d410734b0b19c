FROM python:3.13-slim

# XGBoost needs OpenMP.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends libgomp1 \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --create-home --uid 10001 scholarweb \
    && install --directory --owner=scholarweb --mode=700 /data

COPY requirements.txt /source/
RUN pip install --no-cache-dir --requirement /source/requirements.txt
COPY . /source
RUN pip install --no-cache-dir --no-deps /source

USER scholarweb
WORKDIR /home/scholarweb
ENV SCHOLARWEB_HOME=/data
VOLUME /data
EXPOSE 8000
CMD ["gunicorn", "--config=python:scholarweb.local.gunicorn_settings", "--bind=0.0.0.0:8000", "scholarweb.wsgi:application"]
