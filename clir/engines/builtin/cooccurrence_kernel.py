"""Counts the documents that pairs of keys share."""

import numpy as np

from clir.runtime.kernels import kernel

u = np.uint64
Array = np.ndarray


@kernel
def count_pairs(
    rows: tuple[Array, Array], places: Array, live: Array, keys: Array, bounds: Array, out: Array
) -> None:
    """Add to `out` a flat square matrix for each list `keys[bounds[n]:bounds[n + 1]]`.

    Each document chains the keys met in it so far, so the work is one step for each shared pair.
    """
    heads, offset = np.zeros(len(live), np.int32), 0
    for n in range(len(bounds) - 1):
        listed, room = keys[bounds[n] : bounds[n + 1]], 1
        for key in listed:
            room += places[key, 2] - places[key, 1]
        links, members = np.empty(room, np.int32), np.empty(room, np.int32)
        size, used = len(listed), 1
        for i in range(size):
            which, start, end = places[listed[i]]
            line = out[offset + i * size : offset + (i + 1) * size]
            for row in rows[which][start:end]:
                if live[u(row)]:
                    link = heads[u(row)]
                    links[u(used)], members[u(used)], heads[u(row)] = link, i, used
                    used += 1
                    line[i] += 1
                    while link:
                        line[u(members[u(link)])] += 1
                        link = links[u(link)]
            for j in range(i):
                out[offset + j * size + i] = line[j]
        for key in listed:
            for row in rows[places[key, 0]][places[key, 1] : places[key, 2]]:
                heads[u(row)] = 0
        offset += size * size
