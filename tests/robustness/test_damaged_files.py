"""A short, seeded run of the fuzzer: each reader accepts or refuses, and raises nothing else."""

import random

import pytest

from tools.fuzz import damaged, targets

TARGETS = targets()


@pytest.mark.parametrize("reader", TARGETS)
def test_no_traceback(reader, tmp_path):
    rng, target = random.Random(reader), TARGETS[reader]
    inputs = {damaged(target, rng) for _ in range(8)} - set(target.samples)
    assert inputs
    for n, data in enumerate(sorted(inputs)):
        target.read(data, tmp_path / str(n))
