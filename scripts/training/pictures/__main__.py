"""`python -m scripts.training.pictures FOLDER`: draw the samples, train, and write the weights."""

import argparse
import pickle
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

import cv2
import numpy as np
import torch

from scripts.training.pictures import networks
from scripts.training.pictures.samples import Sample, training_sample
from scripts.training.pictures.signs import TRAINING_FONTS, Sources

_SAMPLES_IN_A_FILE = 1000
_STEPS_BETWEEN_REPORTS = 250


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="For the samples and the weights.")
    parser.add_argument("--icons", type=Path, required=True, help="Where Iconify's sets are.")
    parser.add_argument("--boards", type=int, default=16_000)
    parser.add_argument("--locator-steps", type=int, default=2_500)
    parser.add_argument("--classifier-steps", type=int, default=7_500)
    parser.add_argument("--rate", type=float, default=3e-3, help="The highest learning rate.")
    given = parser.parse_args()
    given.folder.mkdir(parents=True, exist_ok=True)
    samples = _samples(given.folder, Sources(tuple(TRAINING_FONTS), given.icons), given.boards)
    torch.manual_seed(0)
    rng = np.random.default_rng([given.boards, given.classifier_steps])
    for name, steps in (("locator", given.locator_steps), ("classifier", given.classifier_steps)):
        if steps:
            make, batches, loss = (
                getattr(networks, name + end) for end in ("", "_batches", "_loss")
            )
            _train(given.folder / name, make(), batches(samples, rng), loss, steps, given.rate)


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


def _train(
    stem: Path,
    network: Any,
    batches: Iterator[networks.Batch],
    loss_of: Callable[..., Any],
    steps: int,
    rate: float,
) -> None:
    """It goes on from the weights in the folder, if there are any."""
    kept = stem.with_suffix(".pt")
    if kept.exists():
        network.load_state_dict(torch.load(kept))
    network = network.to(memory_format=torch.channels_last)
    optimiser = torch.optim.AdamW(network.parameters(), rate, weight_decay=0.03, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, rate, steps, pct_start=0.06)
    total, started = 0.0, time.monotonic()
    for step, (inputs, wanted) in enumerate(islice(batches, steps), 1):
        loss = loss_of(network(inputs.contiguous(memory_format=torch.channels_last)), *wanted)
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        schedule.step()
        total += loss.item()
        if step % _STEPS_BETWEEN_REPORTS == 0:
            mean, seconds = total / _STEPS_BETWEEN_REPORTS, time.monotonic() - started
            print(f"{stem.name}: step {step:,}, loss {mean:.4f}, {seconds:.0f} s", flush=True)
            total = 0.0
    torch.save(network.state_dict(), kept)
    sizes = {2: "height", 3: "width"} if stem.name == "locator" else {0: "patches"}
    torch.onnx.export(
        network.eval(),
        (next(batches)[0][:1],),
        stem.with_suffix(".onnx"),
        input_names=["input"],
        dynamic_axes={"input": sizes},
        opset_version=17,
        dynamo=False,
    )


if __name__ == "__main__":
    main()
