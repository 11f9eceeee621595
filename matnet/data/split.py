"""Which rows are held out to test the network."""

import numpy as np
from numpy.typing import NDArray

from matnet.data.cells import Mask, Places
from matnet.data.copies import repeats
from matnet.data.schema import Schema
from matnet.data.series import time_order


def split(schema: Schema, strata: NDArray[np.intp], seed: int) -> Mask:
    """True for the test rows, as the setting `split` asks. `strata` are the rows' classes."""
    share, how = schema.settings.test_share, schema.settings.split
    if not share:
        return np.zeros(schema.rows, dtype=bool)
    if how == "last":
        return hold_out_last(time_order(schema), share)
    return hold_out(strata, share, seed, repeats(schema).original if how == "grouped" else None)


def depends_on_seed(schema: Schema) -> bool:
    return bool(schema.settings.test_share) and schema.settings.split != "last"


def hold_out_last(order: Places, share: float) -> Mask:
    """The rows at the end of this order, but never its first."""
    held_out = np.ones(len(order), dtype=bool)
    held_out[order[: max(len(order) - _wanted(len(order), share), 1)]] = False
    return held_out


def hold_out(
    strata: NDArray[np.intp], share: float, seed: int, original: Places | None = None
) -> Mask:
    """The same share of each class, but never its last row. A copy goes with its `original`.

    Stored runs and links depend on which rows this draws.
    """
    original = np.arange(len(strata)) if original is None else original
    sizes = np.bincount(original, minlength=len(strata))
    shuffled = np.random.RandomState(seed).permutation(len(strata))
    shuffled = shuffled[sizes[shuffled] > 0]
    held_out = np.zeros(len(strata), dtype=bool)
    for stratum, quota in enumerate(_quotas(np.bincount(strata[original]), share)):
        groups = shuffled[strata[shuffled] == stratum]
        held_out[groups[_fill(quota, sizes[groups])]] = True
    return held_out[original]


def _wanted(rows: int, share: float) -> int:
    return max(round(share * rows), 1 if share else 0)


def _quotas(sizes: NDArray[np.intp], share: float) -> NDArray[np.intp]:
    """How many test rows each class gives."""
    most = np.maximum(sizes - 1, 0)
    quotas: NDArray[np.intp] = np.minimum(np.floor(share * sizes).astype(int), most)
    # The rows that rounding down left over go to the classes that lost most by it.
    by_loss = np.argsort(quotas - share * sizes, kind="stable")
    can_spare = by_loss[(quotas < most)[by_loss]]
    quotas[can_spare[: max(_wanted(int(sizes.sum()), share) - quotas.sum(), 0)]] += 1
    return quotas


def _fill(quota: int, sizes: NDArray[np.intp]) -> Mask:
    """Take each group that still fits the quota. If none fits, take the smallest of several."""
    taken, room = np.zeros(len(sizes), dtype=bool), quota
    while len(fitting := np.flatnonzero(~taken & (sizes <= room))):
        taken[fitting[sizes[fitting].cumsum() <= room]] = True
        room = quota - int(sizes[taken].sum())
    if quota and not taken.any() and len(sizes) > 1:
        taken[sizes.argmin()] = True
    return taken
