"""A numba type for LANES floats side by side, which LLVM keeps in vector registers.

Arithmetic is lane by lane, and exactly that of float64. A comparison gives 1 or 0 in each lane.
Loops that the compiler vectorises keep their values in memory, and take twice as long.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import lower_builtin, models, register_model, type_callable

from cqarank.search.kernels.compiling import instruction

LANES = 16

Lanes = Any
"""These exist only in compiled code."""

_VECTOR = ir.VectorType(ir.DoubleType(), LANES)
_ZEROS, _ONES = (ir.Constant(_VECTOR, [value] * LANES) for value in (0.0, 1.0))


class _LanesType(types.Type):  # type: ignore[misc]
    pass


_TYPE = _LanesType("lanes")
register_model(_LanesType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _VECTOR))


def _define(function: Callable[..., Any], build: Callable[..., Any]) -> None:
    """Teach numba a function of two Lanes."""
    type_callable(function)(lambda _: lambda a, b: _TYPE if a == b == _TYPE else None)
    lower_builtin(function, _TYPE, _TYPE)(lambda _, builder, __, values: build(builder, *values))


_define(operator.add, ir.IRBuilder.fadd)
_define(operator.iadd, ir.IRBuilder.fadd)
_define(operator.sub, ir.IRBuilder.fsub)
_define(operator.mul, ir.IRBuilder.fmul)
_define(operator.truediv, ir.IRBuilder.fdiv)
_define(operator.gt, lambda code, a, b: code.select(code.fcmp_ordered(">", a, b), _ONES, _ZEROS))
_define(operator.ge, lambda code, a, b: code.select(code.fcmp_ordered(">=", a, b), _ONES, _ZEROS))
_define(max, lambda code, a, b: code.select(code.fcmp_ordered(">", a, b), a, b))
_define(min, lambda code, a, b: code.select(code.fcmp_ordered("<", a, b), a, b))


@instruction
def spread(_: Any, number: Any) -> Any:
    """The number in every lane."""

    def build(_: Any, code: Any, __: Any, values: Any) -> Any:
        first = code.insert_element(_ZEROS, values[0], ir.IntType(32)(0))
        return code.shuffle_vector(first, _ZEROS, ir.VectorType(ir.IntType(32), LANES)(None))

    return _TYPE(types.float64), build


@instruction
def where(_: Any, condition: Any, chosen: Any, other: Any) -> Any:
    def build(_: Any, code: Any, __: Any, values: Any) -> Any:
        return code.select(_holds(code, values[0]), *values[1:])

    return _TYPE(condition, chosen, other), build


@instruction
def next_where(_: Any, condition: Any, lanes: Any) -> Any:
    """The next float up from positive ones: an integer addition, which is quicker than `+`."""

    def build(_: Any, code: Any, __: Any, values: Any) -> Any:
        integers = ir.VectorType(ir.IntType(64), LANES)
        steps = code.zext(_holds(code, values[0]), integers)
        return code.bitcast(code.add(code.bitcast(values[1], integers), steps), _VECTOR)

    return _TYPE(condition, lanes), build


@instruction
def in_single_precision(_: Any, lanes: Any) -> Any:
    def build(_: Any, code: Any, __: Any, values: Any) -> Any:
        return code.fpext(code.fptrunc(values[0], ir.VectorType(ir.FloatType(), LANES)), _VECTOR)

    return _TYPE(lanes), build


@instruction
def in_any_lane(_: Any, condition: Any) -> Any:
    def build(_: Any, code: Any, __: Any, values: Any) -> Any:
        bits = code.bitcast(_holds(code, values[0]), ir.IntType(LANES))
        return code.icmp_unsigned("!=", bits, bits.type(0))

    return types.boolean(condition), build


@instruction
def load(_: Any, array: Any, row: Any) -> Any:
    """A row of a contiguous float64 array, read as rows of LANES whatever its shape."""

    def build(context: Any, code: Any, _: Any, values: Any) -> Any:
        return code.load(_address(context, code, array, values), align=8)

    return _TYPE(array, types.intp), build


@instruction
def store(_: Any, array: Any, row: Any, lanes: Any) -> Any:
    def build(context: Any, code: Any, _: Any, values: Any) -> None:
        code.store(values[2], _address(context, code, array, values), align=8)

    return types.void(array, types.intp, lanes), build


def _holds(code: Any, condition: Any) -> Any:
    return code.fcmp_ordered("!=", condition, _ZEROS)


def _address(context: Any, code: Any, array: Any, values: Any) -> Any:
    start = context.make_array(array)(context, code, values[0]).data
    return code.gep(code.bitcast(start, _VECTOR.as_pointer()), [values[1]])
