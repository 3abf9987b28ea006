"""`train` against the paper's recipe, on the linked data: python -m benchmarks.training."""

from benchmarks.common import real_graph
from benchmarks.processes import run


def main():
    with real_graph("linked") as kg:
        settings = kg.workspace.settings
        run(settings, "train", "--seed", 1)  # so that the text vectors are cached
        ours, theirs = run(settings, "train").seconds, run(settings, "train", "--recipe", "paper").seconds
    print(f"{ours:.0f} s against {theirs:.0f} s: {theirs / ours:.1f} times as fast")


if __name__ == "__main__":
    main()
