"""Trains the search's network on its own searches, a generation at a time."""

import argparse
import os
import pickle
import subprocess
from itertools import islice
from pathlib import Path

import numpy as np

from scripts.training.fitting import Network, Rows, Shape, fit
from scripts.training.starts import starts, training_lines

_ROOT = Path(__file__).parents[2]
_KERNEL = _ROOT / "solver" / "search" / "kernel"
_MATE_SEARCH = ("board", "store", "platform", "mate", "dfpn", "guide")
#: Part 0 gives the published figures, and part 1 is for comparing searches and networks.
_SET_ASIDE = {0, 1}
#: A network learns from the samples of this many generations.
_WINDOW = 6
_RATE = 0.0025
_HARD_COST, _HARD_KEPT = 21, 0.25
_ROW_WORDS = 96


def main() -> None:
    options = _options()
    folder: Path = options.folder
    folder.mkdir(parents=True, exist_ok=True)
    gather = _compiled(folder)
    lines = training_lines(options.shared, _SET_ASIDE)
    shape = Shape(*map(int, subprocess.check_output([gather, "shape", "0"]).split()))
    network = Network(shape, np.random.default_rng(0))
    for generation in range(1, options.generations + 1):
        state = folder / f"{generation}.pickle"
        if state.exists():
            network = pickle.loads(state.read_bytes())
            continue
        # The first generation has no weights to read, and so guesses the same for every position.
        weights = folder / f"{generation - 1}.bin"
        search = ["search", str(weights), str(options.nodes), str(generation)]
        boards = "\n".join(islice(starts(lines, generation), options.boards)).encode()
        with (folder / f"{generation}.samples").open("wb") as samples:
            subprocess.run([gather, *search], input=boards, stdout=samples, check=True)
        recent = range(max(1, generation - _WINDOW + 1), generation + 1)
        rows = [_rows(gather, folder / f"{number}.samples", generation) for number in recent]
        unseen, _ = network.gradients(rows[-1][:50_000])
        rng = np.random.default_rng(generation)
        all_rows = _thinned(np.concatenate(rows), rng)
        fit(network, all_rows, len(all_rows), _RATE, rng)
        (folder / f"{generation}.bin").write_bytes(network.to_bytes())
        state.write_bytes(pickle.dumps(network))
        print(f"generation {generation}: the loss on its new samples was {unseen:.3f}", flush=True)


def _thinned(rows: Rows, rng: np.random.Generator) -> Rows:
    """Most samples are far too hard to prove, and their guessed labels would drown the rest."""
    is_hard = rows[:, 1] > _HARD_COST * 256
    kept: Rows = rows[~is_hard | (rng.random(len(rows)) < _HARD_KEPT)]
    return kept


def _options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m scripts.training", description=__doc__)
    parser.add_argument("folder", type=Path, help="for samples and weights; a second run resumes")
    parser.add_argument("--shared", type=Path, default=_ROOT.parent / "shared")
    parser.add_argument("--generations", type=int, default=20)
    parser.add_argument("--boards", type=int, default=7000, help="searched in each generation")
    parser.add_argument("--nodes", type=int, default=25_000, help="for each board")
    return parser.parse_args()


def _compiled(folder: Path) -> Path:
    program = folder / "gather"
    sources = [path for name in _MATE_SEARCH for path in (_KERNEL / name).glob("*.cpp")]
    sources.append(Path(__file__).with_name("gather.cpp"))
    flags = ["-std=c++17", "-O3", "-pthread", f"-I{_KERNEL}", "-o", str(program)]
    subprocess.run([os.environ.get("CXX", "c++"), *flags, *sources], check=True)
    return program


def _rows(gather: Path, samples: Path, seed: int) -> Rows:
    """The seed chooses which samples are mirrored."""
    with samples.open("rb") as stream:
        data = subprocess.check_output([gather, "features", str(seed)], stdin=stream)
    return np.frombuffer(data, np.uint16).reshape(-1, _ROW_WORDS)


if __name__ == "__main__":
    main()
