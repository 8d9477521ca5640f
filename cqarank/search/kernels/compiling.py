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

_SOURCES_KEY = files_key(Path(__file__).parent, Path(metric_names.__file__), pattern="*.py")

# With its runtime, numba counts the references to each array that a step receives, which can take
# half of a kernel's time. Without it nothing can be allocated, so callers provide the memory.
_OPTIONS = {"error_model": "numpy", "_nrt": False}


def kernel(function: F) -> F:
    """Compile a loop on first use. It releases the interpreter's lock, so threads can share it.

    The machine code is kept beside the source or, where that is read-only, in the user's cache.
    """
    # numba's cache notices changes only in the kernel's own file. Its entry is named after the
    # function, so a key of all the sources in that name makes it notice the others too.
    function.__qualname__ += f"_{_SOURCES_KEY[:16]}"
    compiled = numba.njit(function, nogil=True, **_OPTIONS)
    try:
        compiled.enable_caching()
    except RuntimeError:
        warn(f"no folder can keep the compiled {function.__name__}; set NUMBA_CACHE_DIR")
    return cast(F, compiled)


def inlined(function: F) -> F:
    """Compile a step into each kernel that calls it. It cannot be called from Python."""
    options = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True, "forceinline": True}
    return cast(F, numba.njit(function, **_OPTIONS, **options))


def instruction(definition: Callable[..., Any]) -> Callable[..., Any]:
    """Define a step in LLVM's own terms.

    `definition` gets the arguments' types. It returns a signature, and a function that emits code.
    """
    return cast(Callable[..., Any], intrinsic(definition))


@instruction
def lowest_one(_: Any, word: Any) -> Any:
    """The place of the lowest bit that is set."""
    return word(word), lambda context, code, _, values: code.cttz(
        values[0], context.get_constant(numba.boolean, True)
    )
