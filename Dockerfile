FROM python:3.11-slim

COPY requirements.txt /source/
RUN pip install --no-cache-dir -r /source/requirements.txt
COPY . /source
RUN pip install --no-cache-dir --no-deps /source \
    && useradd --create-home quizgen \
    && install -d -o quizgen -m 700 /data

USER quizgen
WORKDIR /data
ENV QUIZGEN_DATA_DIR=/data PYTHONUNBUFFERED=1
VOLUME /data
EXPOSE 8000
ENTRYPOINT ["quizgen"]
CMD ["serve", "--host", "0.0.0.0"]
