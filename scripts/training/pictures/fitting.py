"""Fitting one network, and writing it as ONNX."""

import time
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

import torch
from torch import nn

_STEPS_BETWEEN_REPORTS = 250


class Lesson(NamedTuple):
    """All that fitting needs to know of a network."""

    network: Any
    #: One for each batch, without end.
    losses: Iterator[Any]
    #: What is written: the network, or a module round it.
    shipped: Any
    #: An input, and the dimensions in which others may differ.
    example: Any
    free_sizes: dict[int, str]


def layer(given: int, made: int, stride: int = 1, dilation: int = 1, size: int = 3) -> list[Any]:
    padding = dilation * (size // 2)
    convolution = nn.Conv2d(given, made, size, stride, padding, dilation, bias=False)
    return [convolution, nn.BatchNorm2d(made), nn.ReLU(inplace=True)]


def fit(lesson: Lesson, stem: Path, steps: int, rate: float) -> None:
    """It goes on from the weights in `stem`.pt, if there are any."""
    kept, network = stem.with_suffix(".pt"), lesson.network
    if kept.exists():
        network.load_state_dict(torch.load(kept))
    network.to(memory_format=torch.channels_last)
    optimiser = torch.optim.AdamW(network.parameters(), rate, weight_decay=0.03, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, rate, steps, pct_start=0.06)
    total, started = 0.0, time.monotonic()
    for step, loss in enumerate(islice(lesson.losses, steps), 1):
        optimiser.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(network.parameters(), 2)
        optimiser.step()
        schedule.step()
        total += loss.item()
        if step % _STEPS_BETWEEN_REPORTS == 0:
            mean, seconds = total / _STEPS_BETWEEN_REPORTS, time.monotonic() - started
            print(f"{stem.name}: step {step:,}, loss {mean:.4f}, {seconds:.0f} s", flush=True)
            total = 0.0
        if step % _STEPS_BETWEEN_REPORTS == 0 or step == steps:
            torch.save(network.state_dict(), kept)
    torch.onnx.export(
        lesson.shipped.eval(),
        (lesson.example,),
        stem.with_suffix(".onnx"),
        input_names=["input"],
        dynamic_axes={"input": lesson.free_sizes},
        opset_version=17,
        dynamo=False,
    )
