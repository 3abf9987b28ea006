FROM python:3.14-slim
COPY . /src
RUN pip install --no-cache-dir /src && useradd --create-home careerkg
USER careerkg
ENTRYPOINT ["careerkg"]
