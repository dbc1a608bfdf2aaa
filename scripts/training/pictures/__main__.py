"""`python -m scripts.training.pictures FOLDER`: draw the samples, train, and write the weights."""

import argparse
import pickle
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import cv2
import numpy as np
import torch

from scripts.training.pictures import classifier, comparer, locator
from scripts.training.pictures.fitting import fit
from scripts.training.pictures.samples import Sample, training_sample
from scripts.training.pictures.signs import TRAINING_FONTS, Sources

_SAMPLES_IN_A_FILE = 1000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="For the samples and the weights.")
    parser.add_argument("--icons", type=Path, required=True, help="Where Iconify's sets are.")
    parser.add_argument("--boards", type=int, default=32_000)
    parser.add_argument("--comparer-boards", type=int, default=14_000)
    parser.add_argument("--locator-steps", type=int, default=5_500)
    parser.add_argument("--classifier-steps", type=int, default=30_000)
    parser.add_argument("--comparer-steps", type=int, default=7_000)
    parser.add_argument("--rate", type=float, default=3e-3, help="The highest learning rate.")
    given = parser.parse_args()
    given.folder.mkdir(parents=True, exist_ok=True)
    sources = Sources(tuple(TRAINING_FONTS), given.icons)
    samples = _samples(given.folder, sources, given.boards + given.comparer_boards)
    # The comparer must learn how the classifier errs on boards that it has never seen.
    seen, unseen = samples[: given.boards], samples[given.boards :]
    torch.manual_seed(0)
    rng = np.random.default_rng([given.boards, given.classifier_steps])
    lessons = {
        "locator": partial(locator.lesson, seen),
        "classifier": partial(classifier.lesson, seen),
        "comparer": partial(comparer.lesson, given.folder / "classifier.onnx", unseen),
    }
    for name, lesson in lessons.items():
        if steps := getattr(given, f"{name}_steps"):
            fit(lesson(rng), given.folder / name, steps, given.rate)


def _samples(folder: Path, sources: Sources, count: int) -> list[Sample]:
    """Those that an earlier run has drawn are kept."""
    samples: list[Sample] = []
    with ProcessPoolExecutor(initializer=cv2.setNumThreads, initargs=(1,)) as pool:
        for first in range(0, count, _SAMPLES_IN_A_FILE):
            path, seeds = folder / f"{first}.samples", range(first, first + _SAMPLES_IN_A_FILE)
            if not path.exists():
                drawn = list(pool.map(partial(training_sample, sources), seeds, chunksize=50))
                path.write_bytes(pickle.dumps(drawn))
                print(f"{seeds.stop:,} boards", flush=True)
            samples += pickle.loads(path.read_bytes())
    return samples


if __name__ == "__main__":
    main()
