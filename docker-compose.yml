# Needs NEO4J_PASSWORD and CAREERKG_TOKEN. docs/operations.md has a command that writes safe ones to .env.
services:
  neo4j:
    image: neo4j:5.26-community
    environment:
      NEO4J_AUTH: "neo4j/${NEO4J_PASSWORD:?set NEO4J_PASSWORD to at least 8 letters and digits}"
      NEO4J_dbms_usage__report_enabled: "false"
      NEO4J_client_allow__telemetry: "false"
      NEO4J_dbms_security_http__static__content__security__policy__header: >-
        default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'; font-src 'self' data:;
        base-uri 'none'; object-src 'none'; frame-ancestors 'none';
        connect-src 'self' ws://localhost:7687 ws://127.0.0.1:7687
      NEO4J_server_memory_heap_max__size: 1500m
    ports:
      - "127.0.0.1:7474:7474"
      - "127.0.0.1:7687:7687"
    volumes:
      - graph:/data
    healthcheck:
      test: ["CMD", "wget", "--quiet", "--spider", "http://localhost:7474"]
      interval: 5s
      retries: 30

  careerkg:
    build: .
    command: ["serve", "--host", "0.0.0.0"]
    environment:
      NEO4J_URI: bolt://neo4j:7687
      NEO4J_PASSWORD: "${NEO4J_PASSWORD:?set NEO4J_PASSWORD to at least 8 letters and digits}"
      CAREERKG_TOKEN: "${CAREERKG_TOKEN:?set CAREERKG_TOKEN to at least 16 characters}"
    ports:
      - "127.0.0.1:8000:8000"
    volumes:
      - home:/home/careerkg
    depends_on:
      neo4j:
        condition: service_healthy

volumes:
  graph:
  home:
