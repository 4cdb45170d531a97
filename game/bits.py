"""Sets of up to 128 things as one number, for compiled code, whose own integers stop at 64 bits.

They take & | ^ ~ << >> and ==, and are true unless empty. Python code cannot hold one.
"""

import operator
from collections.abc import Callable
from typing import Any

import numba
from llvmlite import ir
from numba.extending import lower_builtin, models, register_model, type_callable

from game.compiled import intrinsic

type Bits = int

_WIDE, _WORD = ir.IntType(128), ir.IntType(64)


class _BitsType(numba.types.Type):
    pass


@register_model(_BitsType)
class _BitsModel(models.PrimitiveModel):
    def __init__(self, manager: Any, bits_type: Any) -> None:
        super().__init__(manager, bits_type, _WIDE)


_BITS, _INT, _BOOL = _BitsType("bits"), numba.int64, numba.boolean


def _define(operations: list[Any], signature: Any, emit: Callable[..., Any]) -> None:
    def typer(first: Any, second: Any = None) -> Any:
        return signature if first == _BITS else None

    for operation in operations:
        type_callable(operation)(lambda _: typer)
        lower_builtin(operation, *signature.args)(lambda _, code, __, given: emit(code, *given))


_define([operator.and_, operator.iand], _BITS(_BITS, _BITS), ir.IRBuilder.and_)
_define([operator.or_, operator.ior], _BITS(_BITS, _BITS), ir.IRBuilder.or_)
_define([operator.xor, operator.ixor], _BITS(_BITS, _BITS), ir.IRBuilder.xor)
_define([operator.invert], _BITS(_BITS), ir.IRBuilder.not_)
_define([operator.lshift], _BITS(_BITS, _INT), lambda code, a, b: code.shl(a, code.zext(b, _WIDE)))
_define([operator.rshift], _BITS(_BITS, _INT), lambda code, a, b: code.lshr(a, code.zext(b, _WIDE)))
_define([operator.eq], _BOOL(_BITS, _BITS), lambda code, a, b: code.icmp_unsigned("==", a, b))
_define([bool], _BOOL(_BITS), lambda code, a: code.icmp_unsigned("!=", a, _WIDE(0)))
_define([operator.not_], _BOOL(_BITS), lambda code, a: code.icmp_unsigned("==", a, _WIDE(0)))


def _function(signature: Any, emit: Callable[..., Any]) -> Callable[..., Any]:
    return intrinsic(lambda _, x: (signature, lambda _, code, __, given: emit(code, *given)))


bits_of = _function(_BITS(_INT), lambda code, word: code.zext(word, _WIDE))
low_word = _function(_INT(_BITS), lambda code, bits: code.trunc(bits, _WORD))
count = _function(_INT(_BITS), lambda code, bits: code.trunc(code.ctpop(bits), _WORD))
lowest = _function(_BITS(_BITS), lambda code, bits: code.and_(bits, code.neg(bits)))
lowest_index = _function(
    _INT(_BITS), lambda code, bits: code.trunc(code.cttz(bits, ir.IntType(1)(0)), _WORD)
)
