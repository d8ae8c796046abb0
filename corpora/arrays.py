"""Array steps that the graph and the token store share."""

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.integer]


def ranges(starts: Ints, ends: Ints) -> Ints:
    """Every position from each start up to its end, in order."""
    starts = starts.astype(np.int64)
    lengths = ends - starts
    positions = np.repeat(starts - (np.cumsum(lengths) - lengths), lengths)
    positions += np.arange(len(positions))
    return positions


class Lookup:
    """Maps many sparse ids at once. An id that is not there gives -1."""

    def __init__(self, ids: Ints, values: Ints) -> None:
        order = np.argsort(ids, kind="stable")
        self._ids = ids[order]
        self._values = values[order].astype(np.int32)

    def __call__(self, ids: Ints) -> Ints:
        if not len(self._ids):
            return np.full(len(ids), -1, np.int32)
        places = np.searchsorted(self._ids, ids).clip(max=len(self._ids) - 1)
        return np.where(self._ids[places] == ids, self._values[places], np.int32(-1))
