"""Instructions that kernels need and numba lacks."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core.cgutils import get_or_insert_function
from numba.cpython.unsafe.numbers import trailing_zeros
from numba.extending import intrinsic

__all__ = ["ascii_run", "at_least", "bit_count", "eight_bytes", "prefetch", "trailing_zeros"]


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
        address = _address(context, builder, signature, arguments, lanes)
        first = builder.insert_element(lanes(None), arguments[2], ir.IntType(32)(0))
        floors = builder.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), 64)(None))
        reached = builder.fcmp_ordered(">=", builder.load(address, align=4), floors)
        return builder.bitcast(reached, ir.IntType(64))

    return types.uint64(scores, types.int64, types.float32), generate


@intrinsic
def ascii_run(_: Any, data: Any, start: Any) -> Any:
    """How many ASCII letters and digits stand in a row, up to 16. It reads all 16 bytes."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        lanes = ir.VectorType(ir.IntType(8), 16)
        read = builder.load(_address(context, builder, signature, arguments, lanes), align=1)

        def within(values: Any, first: str, count: int) -> Any:
            offsets = builder.sub(values, lanes([ord(first)] * 16))
            return builder.icmp_unsigned("<", offsets, lanes([count] * 16))

        lowered = builder.or_(read, lanes([32] * 16))
        fitting = builder.or_(within(lowered, "a", 26), within(read, "0", 10))
        mask = builder.zext(builder.bitcast(fitting, ir.IntType(16)), ir.IntType(64))
        return builder.cttz(builder.not_(mask), ir.IntType(1)(1))

    return types.int64(data, types.int64), generate


@intrinsic
def eight_bytes(_: Any, data: Any, start: Any) -> Any:
    """As one number. The first is the lowest, on every processor that numba supports."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        address = _address(context, builder, signature, arguments, ir.IntType(64))
        return builder.load(address, align=1)

    return types.uint64(data, types.int64), generate


@intrinsic
def prefetch(_: Any, array: Any, item: Any) -> Any:
    """Have memory start to fetch an item, counted through all the rows, that will soon be read."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        address = _address(context, builder, signature, arguments, ir.IntType(8))
        number = ir.IntType(32)
        kind = ir.FunctionType(ir.VoidType(), [address.type, number, number, number])
        function = get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        builder.call(function, [address, number(0), number(3), number(1)])  # to read, kept, data
        return context.get_dummy_value()

    return types.void(array, types.int64), generate


def _address(context: Any, builder: Any, signature: Any, arguments: Any, kind: Any) -> Any:
    """Of an item: the first two arguments are a contiguous array and a place in it."""
    data = context.make_array(signature.args[0])(context, builder, arguments[0]).data
    return builder.bitcast(builder.gep(data, [arguments[1]]), kind.as_pointer())
