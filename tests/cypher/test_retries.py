"""An outside server that is away for some seconds, as a cluster's leader is during an election."""

import select
import socket
import socketserver
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import replace

from recommender import CareerKG
from tests.support import jobs_of


@contextmanager
def relay(port, away):
    """Passes connections on to the real server, and drops them while `away` is set."""

    class Handler(socketserver.BaseRequestHandler):
        def handle(self):
            with socket.create_connection(("127.0.0.1", port)) as server, suppress(OSError):
                peer = {self.request: server, server: self.request}
                while True:
                    for ready in select.select(list(peer), [], [])[0]:
                        if away.is_set() or not (data := ready.recv(1 << 16)):
                            return
                        peer[ready].sendall(data)

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Handler) as listener:
        listener.daemon_threads = True
        threading.Thread(target=listener.serve_forever, daemon=True).start()
        yield listener.server_address[1]
        listener.shutdown()


def test_reads_and_writes_outlast_an_outage(small):
    connection, away = small.workspace.graph.connection, threading.Event()
    with relay(int(connection.uri.rsplit(":")[-1]), away) as port:
        settings = replace(small.workspace.settings, connection=replace(connection, uri=f"bolt://127.0.0.1:{port}"))
        with CareerKG(settings) as kg, ThreadPoolExecutor(3) as pool:
            kg.workspace.graph.write("RETURN 1")
            away.set()
            threading.Timer(5, away.clear).start()
            ranking = pool.submit(kg.recommend, "user_1")
            rows = pool.submit(kg.query, "RETURN 1 AS one")
            written = pool.submit(kg.workspace.graph.write, "CREATE (n:Note) RETURN count(n)")
            assert jobs_of(ranking.result()) == jobs_of(small.recommend("user_1"))
            assert (rows.result(), written.result()[0][0]) == ([{"one": 1}], 1)
