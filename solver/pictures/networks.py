"""Running the networks. `scripts/training/pictures` makes their weights."""

from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime
from numpy.typing import NDArray


def answer_of(name: str, batch: NDArray[np.float32]) -> NDArray[Any]:
    """`name` is `locator`, `classifier` or `comparer`."""
    return np.asarray(_session(name).run(None, {"input": batch})[0])


@cache
def _session(name: str) -> Any:
    options = onnxruntime.SessionOptions()
    # An audit forks its workers while a book is being read, which threads would not survive.
    options.intra_op_num_threads = 1
    options.log_severity_level = 3
    weights = Path(__file__).with_name(f"{name}.onnx")
    return onnxruntime.InferenceSession(weights, options, providers=["CPUExecutionProvider"])
