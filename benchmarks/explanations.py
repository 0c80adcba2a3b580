"""The explanation methods beside shap, woodelf, lime, DiCE, shapiq and scikit-learn."""

from collections.abc import Iterator

from benchmarks import (
    explanations_calls,
    explanations_error,
    explanations_local,
    explanations_peers,
    explanations_trees,
)
from benchmarks.harness import Row


def measure() -> Iterator[Row]:
    yield from explanations_peers.measure()
    yield from explanations_trees.measure()
    yield from explanations_local.measure()
    yield from explanations_error.measure()
    yield from explanations_calls.measure()
