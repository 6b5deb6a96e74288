"""The contiguous arrays that kernels take, named by their items. `Rows` have two dimensions.

A kernel whose parameters all have such types can be compiled before it is first called.
"""

from typing import Annotated

from numba import types
from numpy import ndarray

Bools = Annotated[ndarray, types.boolean[::1]]
Bytes = Annotated[ndarray, types.uint8[::1]]
U16 = Annotated[ndarray, types.uint16[::1]]
U32 = Annotated[ndarray, types.uint32[::1]]
U64 = Annotated[ndarray, types.uint64[::1]]
I32 = Annotated[ndarray, types.int32[::1]]
I64 = Annotated[ndarray, types.int64[::1]]
F32 = Annotated[ndarray, types.float32[::1]]
F64 = Annotated[ndarray, types.float64[::1]]
U64Rows = Annotated[ndarray, types.uint64[:, ::1]]
I32Rows = Annotated[ndarray, types.int32[:, ::1]]
I64Rows = Annotated[ndarray, types.int64[:, ::1]]
F64Rows = Annotated[ndarray, types.float64[:, ::1]]
