"""Exact top-k scoring of weighted groups, a cache-sized block of passages at a time.

A passage's score is the sum over groups of weight * tf / (saturation * tf + norm), where tf sums
p * count over the group's alternatives. Each block goes through four steps: add up the heavy
groups, pick the hopefuls that could still reach the top, look the light groups up for those alone,
and raise the floor: a lower bound on the k-th best score, read from a histogram.

Sums are in float32 and in one order, so a score doesn't depend on how passages are split into
blocks or segments, or on what was skipped.
"""

import numpy as np

from clir.runtime.array_types import F32, I32, I64, U16, U64, Bools, I64Rows, U64Rows
from clir.runtime.intrinsics import at_least, bit_count, trailing_zeros
from clir.runtime.kernels import inner, kernel

BLOCK = 8192  # passages whose scores fit the processor's first cache
FIRST_BLOCK = 1024  # blocks start small and double, so that there is soon a floor to skip by
DENSE = 8  # with a posting for one passage in this many, a vectorised pass beats a scattered one
BUCKET_SHIFT = 18  # a positive float's top bits order it: these make 32 buckets an octave
SKIPPED_SHARE = 0.4  # of the k-th score. Any share under 1 is exact; this one is fastest
ROUNDING = 1.0001  # a margin on bounds, for float32's errors

u = np.uint64  # unsigned subscripts spare numba its check for negative ones
f = np.float32  # without it, numba would multiply a count in float64
Array = np.ndarray


@inner
def _gain(weight: float, tf: float, saturation: np.float32, norm: float) -> np.float32:
    return weight * tf / (saturation * tf + norm)


@inner
def _count_in(
    counts: Array, bits: Array, ranks: Array, start: int, bitmap: int, row: int
) -> np.float32:
    """A long list's count for a passage, or 0. It takes no branch, which would often be missed."""
    at = u(bitmap + (row >> 6))
    upto = bits[at] << u(63 - (row & 63))  # its own bit comes to stand highest
    return f(counts[u(start + ranks[at] + bit_count(upto) - 1)] * np.int64(upto >> u(63)))


@inner
def _reaching(rows: Array, ranks: Array, place: Array, at: int, high: int, total: int) -> int:
    """The list's first posting from `at` on that is not before `high`, which ends a block."""
    start, end, bitmap = place[0], place[1], place[2]
    if high == total:
        return end
    if bitmap:
        return start + ranks[u(bitmap + (high >> 6))]
    while at + 8 < end and rows[u(at + 8)] < high:
        at += 8
    while at < end and rows[u(at)] < high:
        at += 1
    return at


@inner
def _add_group(
    group: tuple[int, int, float, bool],
    stretches: tuple[Array, Array, Array, Array, Array],
    norms: Array,
    saturation: np.float32,
    low: int,
    high: int,
    tfs: Array,
    scores: Array,
) -> None:
    """Add to a block's scores what its stretch of each alternative gives. `tfs` is left zero."""
    (first, last, weight, dense), (rows, counts, probabilities, starts, ends) = group, stretches
    if last - first == 1:
        p = probabilities[first]
        for at in range(starts[first], ends[first]):
            row, tf = rows[u(at)], p * f(counts[u(at)])
            scores[u(row - low)] += _gain(weight, tf, saturation, norms[u(row)])
        return
    for a in range(first, last):
        p = probabilities[a]
        for at in range(starts[a], ends[a]):
            tfs[u(rows[u(at)] - low)] += p * f(counts[u(at)])
    if dense:
        for n in range(high - low):
            scores[u(n)] += _gain(weight, tfs[u(n)], saturation, norms[u(low + n)])
            tfs[u(n)] = 0
        return
    for a in range(first, last):
        for at in range(starts[a], ends[a]):
            row = rows[u(at)]
            tf, tfs[u(row - low)] = tfs[u(row - low)], 0
            scores[u(row - low)] += _gain(weight, tf, saturation, norms[u(row)])


@inner
def _keep_best(candidates: Array, found: int, histogram: Array, bucket: int, best: Array) -> None:
    """All above the floor's bucket are among the best. Those within it are borderline."""
    kept = borderline = 0
    for n in range(found):
        candidate = candidates[u(n)]
        level = np.int64(candidate >> u(32 + BUCKET_SHIFT))
        histogram[u(level)] = 0
        if level > bucket:
            best[u(kept)] = candidate
            kept += 1
        elif level == bucket:
            candidates[u(borderline)] = candidate
            borderline += 1
    # Find the least of those to keep, bit by bit: a sort would double the time to compile.
    least, enough = u(bucket) << u(32 + BUCKET_SHIFT), borderline
    for bit in range(31 + BUCKET_SHIFT, -1, -1):
        if enough <= len(best) - kept:
            break
        trial, reaching = least | u(1) << u(bit), 0
        for n in range(borderline):
            reaching += candidates[u(n)] >= trial
        if reaching >= len(best) - kept:
            least, enough = trial, reaching
    for n in range(borderline):
        if candidates[u(n)] >= least and kept < len(best):
            best[u(kept)] = candidates[u(n)]
            kept += 1


@kernel
def top_documents(
    rows: I32,
    counts: U16,
    bits: U64,
    ranks: I32,
    places: I64Rows,
    probabilities: F32,
    groups: I64,
    order: I64,
    weights: F32,
    queries: I64,
    norms: F32,
    saturation: np.float32,
    allowed: Bools,
    owners: I64,
    best: U64Rows,
) -> None:
    """Fill row q of `best`, unordered, with (score bits << 32 | row) of query q's top k.

    `places` has a row for each alternative (see lists.py), and `order` lists each query's groups,
    the heaviest first. Slots that nothing fills are left as they are.
    Rows with the same number in `owners` count as one, the best of them, unless that is empty.
    """
    total, k = len(norms), best.shape[1]
    scores, tfs = np.zeros(BLOCK, np.float32), np.zeros(BLOCK, np.float32)
    hopeful, hopes = np.empty(BLOCK, np.int32), np.empty(BLOCK, np.float32)
    hope_bits, floor_bits = hopes.view(np.uint32), np.zeros(1, np.uint32)
    floor = floor_bits.view(np.float32)
    histogram = np.zeros(1 << (31 - BUCKET_SHIFT), np.int32)
    candidates = np.empty(total, np.uint64)
    cursors, marks = np.empty(len(places), np.int64), np.empty(len(places), np.int64)
    most = np.empty(len(weights) + 1)  # what a query's groups from this one on can add

    for query in range(len(queries) - 1):
        begin, finish = queries[query], queries[query + 1]
        most[finish] = 0
        for rank in range(finish - 1, begin - 1, -1):
            group = order[rank]
            bound = weights[group] * ROUNDING / saturation if weights[group] else 0.0
            most[rank] = most[rank + 1] + bound
            for a in range(groups[group], groups[group + 1]):
                cursors[a] = places[a, 0]
        # `above` candidates lie in `bucket` or higher. No passage below it can reach the top k.
        found, above, bucket, lowest, essential = 0, 0, 0, len(histogram), finish
        floor_bits[0], high = 1, 0
        while high < total:
            low, high = high, min(high + min(BLOCK, high + FIRST_BLOCK), total)

            # MaxScore (Turtle and Flood 1995): the lightest groups, whose lists are the longest,
            # can't lift a passage to the top alone, so they are only looked up for hopefuls.
            while essential > begin and most[essential - 1] < SKIPPED_SHARE * floor[0]:
                essential -= 1
            for rank in range(begin, essential):
                first, last, touched = groups[order[rank]], groups[order[rank] + 1], 0
                for a in range(first, last):
                    marks[a] = cursors[a]
                    cursors[a] = _reaching(rows, ranks, places[a], cursors[a], high, total)
                    touched += cursors[a] - marks[a]
                if touched:
                    group = first, last, weights[order[rank]], touched * DENSE > high - low
                    stretches = rows, counts, probabilities, marks, cursors
                    _add_group(group, stretches, norms, saturation, low, high, tfs, scores)

            # Pick the hopefuls, 64 passages at a time.
            size, needed = 0, np.float32(floor[0] - most[essential])
            for start in range(0, high - low, 64):
                mask = at_least(scores, start, needed)
                while mask:
                    place = start + np.int64(trailing_zeros(mask))
                    hopeful[u(size)], hopes[u(size)] = low + place, scores[u(place)]
                    size += allowed[u(low + place)]
                    mask &= mask - u(1)
                for n in range(64):
                    scores[u(start + n)] = 0

            # Look them up in the light groups, and drop the hopeless.
            for rank in range(essential, finish):
                if not size:
                    break
                group, kept = order[rank], 0
                for a in range(groups[group], groups[group + 1]):
                    p, at, end, bitmap = probabilities[a], cursors[a], places[a, 1], places[a, 2]
                    if bitmap:
                        for n in range(size):
                            row = hopeful[u(n)]
                            count = _count_in(counts, bits, ranks, places[a, 0], bitmap, row)
                            tfs[u(row - low)] += p * count
                        marks[a] = at
                        continue
                    while at < end and rows[u(at)] < low:
                        at += 1
                    marks[a] = at
                    while at < end and rows[u(at)] < high:
                        tfs[u(rows[u(at)] - low)] += p * f(counts[u(at)])
                        at += 1
                    cursors[a] = at
                for n in range(size):
                    row = hopeful[u(n)]
                    tf, tfs[u(row - low)] = tfs[u(row - low)], 0
                    score = hopes[u(n)] + _gain(weights[group], tf, saturation, norms[u(row)])
                    hopeful[u(kept)], hopes[u(kept)] = row, score
                    kept += score + most[rank + 1] >= floor[0]
                for a in range(groups[group], groups[group + 1]):
                    for at in range(marks[a], cursors[a]):
                        tfs[u(rows[u(at)] - low)] = 0
                size = kept

            # The survivors become candidates, and raise the floor.
            for n in range(size):
                row, level = hopeful[u(n)], np.int64(hope_bits[u(n)] >> BUCKET_SHIFT)
                candidate = u(hope_bits[u(n)]) << u(32) | u(row)
                if len(owners) and found:
                    rival = candidates[u(found - 1)]
                    if owners[u(row)] == owners[rival & u(0xFFFFFFFF)]:
                        if candidate < rival:
                            continue
                        rival_level = np.int64(rival >> u(32 + BUCKET_SHIFT))
                        histogram[u(rival_level)] -= 1
                        found, above = found - 1, above - int(rival_level >= bucket)
                candidates[u(found)] = candidate
                histogram[u(level)] += 1
                found, above, lowest = found + 1, above + 1, min(lowest, int(level))
            if above > k:
                bucket = max(bucket, lowest)
                while above - histogram[u(bucket)] >= k:
                    above -= histogram[u(bucket)]
                    bucket += 1
                floor_bits[0] = max(1, bucket << BUCKET_SHIFT)

        _keep_best(candidates, found, histogram, bucket, best[query])


@kernel
def score_rows(
    rows: I32,
    counts: U16,
    bits: U64,
    ranks: I32,
    places: I64Rows,
    probabilities: F32,
    groups: I64,
    order: I64,
    weights: F32,
    queries: I64,
    norms: F32,
    saturation: np.float32,
    hit_bounds: I64,
    hits: I64,
    scores: F32,
) -> None:
    """Add to `scores` what `top_documents` would give each query's rows of `hits`."""
    most = 1
    for query in range(len(queries) - 1):
        while most < hit_bounds[query + 1] - hit_bounds[query]:
            most *= 2
    # A short list is read whole, and finds its hits in this hash table of chains.
    heads, links, mask = np.zeros(64 * most, np.int32), np.empty(most + 1, np.int32), 64 * most - 1
    tfs, own_norms = np.zeros(most, np.float32), np.empty(most, np.float32)
    for query in range(len(queries) - 1):
        first, size = hit_bounds[query], hit_bounds[query + 1] - hit_bounds[query]
        for n in range(size):
            row = hits[u(first + n)]
            links[n + 1], heads[row & mask], own_norms[n] = heads[row & mask], n + 1, norms[row]
        for rank in range(queries[query], queries[query + 1] if size else 0):
            for a in range(groups[order[rank]], groups[order[rank] + 1]):
                start, bitmap, p = places[a, 0], places[a, 2], probabilities[a]
                for n in range(size if bitmap else 0):
                    row = hits[u(first + n)]
                    tfs[u(n)] += p * _count_in(counts, bits, ranks, start, bitmap, row)
                for at in range(start, start if bitmap else places[a, 1]):
                    link = heads[u(rows[u(at)] & mask)]
                    while link:
                        if hits[u(first + link - 1)] == rows[u(at)]:
                            tfs[u(link - 1)] += p * f(counts[u(at)])
                        link = links[u(link)]
            weight = weights[order[rank]]
            for n in range(size):
                tf, tfs[u(n)] = tfs[u(n)], 0
                scores[u(first + n)] += _gain(weight, tf, saturation, own_norms[u(n)])
        for n in range(size):
            heads[hits[first + n] & mask] = 0
