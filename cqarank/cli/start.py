"""Shortening the start of a command."""

import sys
from importlib.util import LazyLoader, find_spec, module_from_spec

import numpy as np


def defer_numpy_tools() -> None:
    """Load NumPy's unused subpackages only if they are used.

    Importing SciPy touches all of NumPy, and would otherwise spend most of its time on these.
    """
    for name in ("f2py", "testing", "polynomial"):
        if (
            f"numpy.{name}" not in sys.modules
            and (spec := find_spec(f"numpy.{name}"))
            and spec.loader
        ):
            spec.loader = LazyLoader(spec.loader)
            module = sys.modules[spec.name] = module_from_spec(spec)
            spec.loader.exec_module(module)
            setattr(np, name, module)
