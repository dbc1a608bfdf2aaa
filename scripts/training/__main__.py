"""Trains one of the kernel's networks on its own searches, or compares weights for it."""

import argparse
import os
import resource
import shutil
import subprocess
from concurrent.futures import ProcessPoolExecutor
from itertools import islice
from pathlib import Path

from scripts.training.playing import Player
from scripts.training.starts import (
    Lines,
    Start,
    graph_starts,
    mate_starts,
    training_lines,
    validation_lines,
)
from solver.runtime.workers import all_cores

_HERE = Path(__file__).parent
_ROOT = _HERE.parents[1]
_KERNEL = _ROOT / "solver" / "kernel"
_MATE_WEIGHTS = _ROOT / "solver" / "search" / "mate_network.bin"
#: Few boards take less than this, so there are enough of them.
_NODES_PER_BOARD = 7000
#: Each generation learns from one sample for so many nodes that it has searched.
_NODES_PER_SAMPLE = 100
#: The last fit is this many times as long as the others.
_LAST_FIT = 40
_RATE = 0.0012
#: By network: the generations, and the nodes in each.
_LENGTHS = {"mate": (60, 160_000_000), "graph": (100, 130_000_000)}
#: A comparison counts the boards that are proved within each of these numbers of nodes.
_COMPARED_BOARDS = 2000
_COMPARED_NODES = (1_000, 10_000, 100_000, 1_000_000)


def main() -> None:
    options = _options()
    options.folder.mkdir(parents=True, exist_ok=True)
    parts = [path.name for path in _KERNEL.iterdir() if path.name != "python"]
    flags = ["-shared", "-fPIC", "-fno-semantic-interposition"]
    _compile(options.folder / "player", ["self_play.cpp", "validation.cpp"], parts, *flags)
    _allow_deep_stacks()
    if options.compare:
        _compare(options)
    else:
        _train(options)


def _train(options: argparse.Namespace) -> None:
    folder: Path = options.folder
    _compile(folder / "fit", ["fit.cpp"], ["base", "board", "eval"])
    lines = training_lines(options.shared)
    # The mates' first generation has no weights, and so estimates the same for every position.
    if options.start or options.network == "graph":
        shutil.copy(options.start or _MATE_WEIGHTS, folder / "0.bin")
    for generation in range(1, options.generations + 1):
        if (folder / f"{generation}.bin").exists():
            continue
        _play(options, lines, generation)
        samples = options.nodes // _NODES_PER_SAMPLE
        if generation == options.generations:
            samples *= _LAST_FIT
        names = [folder / str(number) for number in (generation - 1, generation)]
        command = [folder / "fit", *names, samples, _RATE, generation, *_recent(folder, generation)]
        losses = subprocess.check_output([str(part) for part in command], text=True)
        names[0].with_suffix(".state").unlink(missing_ok=True)
        print(f"generation {generation}: {losses}", end="", flush=True)


def _compare(options: argparse.Namespace) -> None:
    starts = _starts(options, validation_lines(options.shared), 0, _COMPARED_BOARDS)
    players = [_player(options, weights) for weights in options.compare]
    with ProcessPoolExecutor(options.jobs, max_tasks_per_child=1) as pool:
        runs = [pool.submit(player.validate, starts, _COMPARED_NODES[-1]) for player in players]
    for weights, run in zip(options.compare, runs, strict=True):
        proofs = [nodes for nodes in run.result() if nodes]
        steps = [f"{sum(n <= most for n in proofs)} in {most:,}" for most in _COMPARED_NODES]
        print(f"{weights} proves, of {len(starts)} boards: {', '.join(steps)} nodes")


def _allow_deep_stacks() -> None:
    """Labelling walks depth first through all that was searched: in an ending, one long path."""
    _, most = resource.getrlimit(resource.RLIMIT_STACK)
    resource.setrlimit(resource.RLIMIT_STACK, (most, most))


def _play(options: argparse.Namespace, lines: Lines, generation: int) -> None:
    folder, nodes = options.folder, options.nodes // options.jobs
    player = _player(options, folder / f"{generation - 1}.bin")
    runs = []
    with ProcessPoolExecutor(options.jobs, max_tasks_per_child=1) as pool:
        for job in range(options.jobs):
            seed, samples = 1000 * generation + job, folder / f"{generation}-{job}.samples"
            starts = _starts(options, lines, seed, nodes // _NODES_PER_BOARD + 1)
            runs.append(pool.submit(player.self_play, starts, nodes, seed, samples))
    for run in runs:
        run.result()


def _player(options: argparse.Namespace, weights: Path) -> Player:
    if options.network == "graph":
        return Player(options.folder / "player", _MATE_WEIGHTS, weights)
    return Player(options.folder / "player", weights, None)


def _starts(options: argparse.Namespace, lines: Lines, seed: int, count: int) -> list[Start]:
    endless = (graph_starts if options.network == "graph" else mate_starts)(lines, seed)
    return list(islice(endless, count))


def _recent(folder: Path, generation: int) -> list[Path]:
    """The labels of the oldest third rest on the worst estimates."""
    numbers = range(generation // 3 + 1, generation + 1)
    return [path for number in numbers for path in sorted(folder.glob(f"{number}-*.samples"))]


def _options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m scripts.training", description=__doc__)
    parser.add_argument("network", choices=list(_LENGTHS))
    parser.add_argument("folder", type=Path, help="for samples and weights; a second run resumes")
    parser.add_argument("--shared", type=Path, default=_ROOT.parent / "shared")
    parser.add_argument("--start", type=_weights, help="weights to go on from")
    parser.add_argument("--compare", type=_weights, nargs="+", help="weights to compare instead")
    parser.add_argument("--generations", type=int)
    parser.add_argument("--nodes", type=int, help="in each generation")
    parser.add_argument("--jobs", type=int, default=all_cores())
    options = parser.parse_args()
    generations, nodes = _LENGTHS[options.network]
    options.generations, options.nodes = options.generations or generations, options.nodes or nodes
    return options


def _weights(text: str) -> Path:
    """The searches would take a missing file for a network that has learnt nothing."""
    if not Path(text).is_file():
        raise argparse.ArgumentTypeError(f"there is no file {text}")
    return Path(text)


def _compile(program: Path, own: list[str], parts: list[str], *more_flags: str) -> None:
    """From its `own` sources, and these parts of the kernel. One compiled before is kept."""
    if program.exists():
        return
    sources = [path for part in parts for path in (_KERNEL / part).rglob("*.cpp")]
    sources += [_HERE / name for name in own]
    flags = ["-std=c++17", "-O3", "-march=native", "-ffast-math", "-pthread", "-Wall", "-Wextra"]
    command = [
        os.environ.get("CXX", "c++"),
        *flags,
        *more_flags,
        f"-I{_KERNEL}",
        "-o",
        str(program),
    ]
    subprocess.run([*command, *sources], check=True)


if __name__ == "__main__":
    main()
