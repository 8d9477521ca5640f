"""A numba type for LANES numbers side by side, which LLVM keeps in vector registers.

The kernels give each lane its own subset, and so handle LANES subsets with the same instructions.
Leaving that to the compiler would keep the values in memory, which is much slower.

Operators work lane by lane. Their right side may be other lanes or a plain number, and it is
converted to the left side's type. Arithmetic rounds exactly as NumPy's does.
"""

import operator
from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import lower_builtin, models, register_model, type_callable
from numpy.typing import DTypeLike, NDArray

from cqarank.search.kernels.compiling import instruction

LANES = 32
_CACHE_LINE_BYTES = 64

Lanes = Any
"""A value of this type exists only in compiled code."""


def empty_rows(*shape: int, dtype: DTypeLike = np.float64) -> NDArray[Any]:
    """An array of `shape` x LANES that starts at a cache line, so that no load straddles two."""
    size = int(np.prod(shape)) * LANES * np.dtype(dtype).itemsize
    memory = np.empty(size + _CACHE_LINE_BYTES, np.uint8)
    start = -memory.ctypes.data % _CACHE_LINE_BYTES
    return memory[start : start + size].view(dtype).reshape(*shape, LANES)


class _LanesType(types.Type):  # type: ignore[misc]
    def __init__(self, dtype: Any) -> None:
        super().__init__(f"lanes({dtype})")
        self.dtype, self.holds_floats = dtype, isinstance(dtype, types.Float)


@register_model(_LanesType)
class _LanesModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: _LanesType) -> None:
        element = manager.lookup(kind.dtype).get_value_type()
        super().__init__(manager, kind, ir.VectorType(element, LANES))


_BOOLS = _LanesType(types.boolean)


def _define(
    function: Callable[..., Any], for_floats: Any, for_integers: Any, result: Any = None
) -> None:
    """Teach numba a function of two operands. A builder gets LLVM's code and the two vectors."""

    def builder(left: Any) -> Any:
        return isinstance(left, _LanesType) and (for_floats if left.holds_floats else for_integers)

    def lower(context: Any, code: Any, signature: Any, values: Any) -> Any:
        left, right = signature.args
        return builder(left)(code, values[0], _converted(context, code, values[1], right, left))

    type_callable(function)(lambda _: lambda left, _: (result or left) if builder(left) else None)
    lower_builtin(function, _LanesType, types.Any)(lower)


_define(operator.add, ir.IRBuilder.fadd, ir.IRBuilder.add)
_define(operator.iadd, ir.IRBuilder.fadd, ir.IRBuilder.add)
_define(operator.sub, ir.IRBuilder.fsub, ir.IRBuilder.sub)
_define(operator.mul, ir.IRBuilder.fmul, None)
_define(operator.truediv, ir.IRBuilder.fdiv, None)
_define(operator.and_, None, ir.IRBuilder.and_)
_define(operator.or_, None, ir.IRBuilder.or_)
_define(operator.xor, None, ir.IRBuilder.xor)
_define(max, lambda code, a, b: code.select(code.fcmp_ordered(">", a, b), a, b), None)
_define(min, lambda code, a, b: code.select(code.fcmp_ordered("<", a, b), a, b), None)
_define(operator.gt, lambda code, a, b: code.fcmp_ordered(">", a, b), None, _BOOLS)
_define(operator.ge, lambda code, a, b: code.fcmp_ordered(">=", a, b), None, _BOOLS)
_define(operator.lt, lambda code, a, b: code.fcmp_ordered("<", a, b), None, _BOOLS)
_define(operator.le, lambda code, a, b: code.fcmp_ordered("<=", a, b), None, _BOOLS)
_define(operator.ne, None, lambda code, a, b: code.icmp_signed("!=", a, b), _BOOLS)


@instruction
def as_lanes(_: Any, value: Any, dtype: Any) -> Any:
    """Lanes of that dtype, from other lanes or from a number, which goes into every lane."""
    kind = _LanesType(dtype.dtype)
    return kind(value, dtype), lambda context, code, _, values: _converted(
        context, code, values[0], value, kind
    )


@instruction
def where(_: Any, condition: Any, chosen: Any, other: Any) -> Any:
    """As NumPy's `where`. The result has the type of `chosen`. Either may be a plain number."""
    kind = chosen if isinstance(chosen, _LanesType) else _LanesType(chosen)

    def build(context: Any, code: Any, _: Any, values: Any) -> Any:
        sides = zip(values[1:], (chosen, other), strict=True)
        return code.select(values[0], *(_converted(context, code, *side, kind) for side in sides))

    return kind(condition, chosen, other), build


@instruction
def in_any_lane(_: Any, condition: Any) -> Any:
    def build(_: Any, code: Any, __: Any, values: Any) -> Any:
        bits = code.bitcast(values[0], ir.IntType(LANES))
        return code.icmp_unsigned("!=", bits, bits.type(0))

    return types.boolean(condition), build


@instruction
def count_ones(_: Any, words: Any) -> Any:
    """How many bits are set in each lane."""

    def build(_: Any, code: Any, __: Any, values: Any) -> Any:
        kind = ir.FunctionType(values[0].type, [values[0].type])
        name = f"llvm.ctpop.v{LANES}i{words.dtype.bitwidth}"
        return code.call(cgutils.get_or_insert_function(code.module, kind, name), values)

    return words(words), build


@instruction
def sign_bit(_: Any, floats: Any) -> Any:
    """1 in each lane that is negative and 0 in the others, as integers of the same width."""
    kind = _LanesType(types.Integer.from_bitwidth(floats.dtype.bitwidth))

    def build(context: Any, code: Any, _: Any, values: Any) -> Any:
        bits = code.bitcast(values[0], context.get_value_type(kind))
        return code.lshr(bits, bits.type([kind.dtype.bitwidth - 1] * LANES))

    return kind(floats), build


@instruction
def load(_: Any, array: Any, row: Any) -> Any:
    """A row of a contiguous array, which is read as rows of LANES whatever its shape."""

    def build(context: Any, code: Any, _: Any, values: Any) -> Any:
        return code.load(_address(context, code, array, values), align=4)

    return _LanesType(array.dtype)(array, types.intp), build


@instruction
def store(_: Any, array: Any, row: Any, lanes: Any) -> Any:
    """Write a row, converted to the array's dtype. A plain number fills the row."""

    def build(context: Any, code: Any, _: Any, values: Any) -> None:
        vector = _converted(context, code, values[2], lanes, _LanesType(array.dtype))
        code.store(vector, _address(context, code, array, values), align=4)

    return types.void(array, types.intp, lanes), build


def _converted(context: Any, code: Any, value: Any, given: Any, wanted: _LanesType) -> Any:
    """Emit the conversion of a number, or of other lanes, to the wanted lanes."""
    vector = context.get_value_type(wanted)
    if not isinstance(given, _LanesType):
        number = context.cast(code, value, given, wanted.dtype)
        first = code.insert_element(vector(None), number, ir.IntType(32)(0))
        return code.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), LANES)(None))
    if wanted.holds_floats and not given.holds_floats:
        return code.sitofp(value, vector)
    narrow, widen = (code.fptrunc, code.fpext) if given.holds_floats else (code.trunc, code.sext)
    return (narrow if wanted.dtype < given.dtype else widen)(value, vector)


def _address(context: Any, code: Any, array: Any, values: Any) -> Any:
    start = context.make_array(array)(context, code, values[0]).data
    row = context.get_value_type(_LanesType(array.dtype))
    return code.gep(code.bitcast(start, row.as_pointer()), [values[1]])
