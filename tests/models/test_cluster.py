import os
import signal
import threading

import psutil
import pytest

from cypher.core.filters import Filters
from ingest.linking.linker import Document
from models.cluster import Cluster
from models.training.snapshot import read_snapshot
from models.write_back import rank_batches
from recommender.demo.sample import records
from tests.support import cli, process, wait_for


@pytest.fixture(scope="module")
def address():
    """A real Ray cluster of two nodes, on loopback."""
    os.environ.update(RAY_USAGE_STATS_ENABLED="0", RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER="0")
    import ray
    from ray.cluster_utils import Cluster as Nodes

    node = {"num_cpus": 1, "object_store_memory": 200_000_000, "node_ip_address": "127.0.0.1"}
    nodes = Nodes(initialize_head=True, head_node_args=node | {"include_dashboard": False})
    nodes.add_node(**node)
    yield nodes.address
    ray.shutdown()
    nodes.shutdown()


def kill_a_busy_worker(killed):
    def strike():
        for child in psutil.Process().children(recursive=True):
            try:
                if child.cmdline()[:1] == ["ray::_run"] or child.name().startswith("ray::_run"):
                    os.kill(child.pid, signal.SIGKILL)
                    killed.append(child.pid)
                    return True
            except psutil.Error:
                continue
        return False

    wait_for(strike)


def test_results_equal_one_process_even_when_a_worker_is_killed(sample, address):
    cluster, linker, scorer, killed = (
        Cluster(address),
        sample.workspace.knowledge().linker,
        sample.workspace.scorer(),
        [],
    )
    documents = [Document("User", person["text"]) for person in records()[0]]
    users = read_snapshot(sample.workspace.graph, sample.workspace.knowledge()).users
    batches = [users[start : start + 10] for start in range(0, len(users), 10)]
    for ours, theirs in (
        (lambda: linker.link(documents), lambda: cluster.link(linker, documents)),
        (
            lambda: list(rank_batches(scorer, batches * 20, 10, Filters())),
            lambda: list(cluster.rank(scorer, batches * 20, 10, Filters())),
        ),
    ):
        killer = threading.Thread(target=kill_a_busy_worker, args=(killed,))
        killer.start()
        result = theirs()
        killer.join()
        assert result == ours()
    assert len(killed) == 2


def test_the_cause_of_a_failure_to_connect_is_named(demo_home, address, tmp_path):
    command = ["recommend", "--demo", "--all", "--ray", address]
    errors = process(demo_home, *command, status=1, RAY_AUTH_MODE="token", RAY_AUTH_TOKEN="not the cluster's")[1]
    assert "token" in errors.splitlines()[-1].lower()


def test_the_command_line_takes_ray(demo_home, address):
    command = ["recommend", "--demo", "--all", "--json"]
    assert cli(demo_home, *command, "--ray", address).stdout == cli(demo_home, *command).stdout
