"""Instructions that kernels need and numba lacks.

Cached kernels hold their code, so after changing one, delete the `__pycache__` folders.
"""

from typing import Any

from llvmlite import ir
from numba import types
from numba.cpython.unsafe.numbers import trailing_zeros
from numba.extending import intrinsic

__all__ = ["at_least", "bit_count", "trailing_zeros"]


@intrinsic
def bit_count(_: Any, bits: Any) -> Any:
    """How many of 64 bits are set."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.ctpop(arguments[0])

    return types.int64(types.uint64), generate


@intrinsic
def at_least(_: Any, scores: Any, start: Any, floor: Any) -> Any:
    """A bit for each of 64 scores, set if it reaches `floor`. LLVM won't vectorise this itself."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        lanes = ir.VectorType(ir.FloatType(), 64)
        data = context.make_array(signature.args[0])(context, builder, arguments[0]).data
        address = builder.bitcast(builder.gep(data, [arguments[1]]), lanes.as_pointer())
        first = builder.insert_element(lanes(None), arguments[2], ir.IntType(32)(0))
        floors = builder.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), 64)(None))
        reached = builder.fcmp_ordered(">=", builder.load(address, align=4), floors)
        return builder.bitcast(reached, ir.IntType(64))

    return types.uint64(scores, types.int64, types.float32), generate
