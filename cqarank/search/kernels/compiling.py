"""How the search's loops become machine code."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.extending import intrinsic

from cqarank.errors import warn
from cqarank.evaluation import metric_names
from cqarank.storage.cache import files_key

F = TypeVar("F", bound=Callable[..., Any])

_SOURCES = files_key(Path(__file__).parent, Path(metric_names.__file__), pattern="*.py")


def kernel(function: F) -> F:
    """Compiled once, and kept beside its source or, where that is read-only, in the user's cache.

    It releases the interpreter's lock, so threads run it on every core.
    """
    # numba's cache watches only the kernel's own file, but it is named after the function.
    function.__qualname__ += f"_{_SOURCES[:16]}"
    compiled = numba.njit(function, nogil=True, error_model="numpy")
    try:
        compiled.enable_caching()
    except RuntimeError:
        warn(f"no folder can keep the compiled {function.__name__}; set NUMBA_CACHE_DIR")
    return cast(F, compiled)


def inlined(function: F) -> F:
    """A step of a kernel."""
    options = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True, "forceinline": True}
    return cast(F, numba.njit(function, error_model="numpy", **options))


def instruction(definition: Callable[..., Any]) -> Callable[..., Any]:
    """A step in LLVM's own terms. From its arguments' types it gives a signature and a builder."""
    return cast(Callable[..., Any], intrinsic(definition))


@instruction
def count_ones(_: Any, word: Any) -> Any:
    return word(word), lambda _, code, __, values: code.ctpop(values[0])


@instruction
def lowest_one(_: Any, word: Any) -> Any:
    """The place of the lowest bit that is set."""
    return word(word), lambda context, code, _, values: code.cttz(
        values[0], context.get_constant(numba.boolean, True)
    )
