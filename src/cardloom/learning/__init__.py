"""Learns to play any game by self-play: `training.train` gives a `policy.Policy`.

Importing this package loads NumPy, so the rest of cardloom imports it only on use.
"""

import os
from importlib import import_module

from cardloom.workers import ONE_BLAS_THREAD

# BLAS reads these once, as it loads. Its threads would only slow such small products down.
_unset = ONE_BLAS_THREAD.keys() - os.environ.keys()
os.environ.update({name: ONE_BLAS_THREAD[name] for name in _unset})
try:
    import_module("numpy")
finally:
    for _name in _unset:
        del os.environ[_name]
