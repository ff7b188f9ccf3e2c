"""Writes that only fill a declared array with a constant, as `memset` does, or a loop that does no more."""

from __future__ import annotations

import numpy as np

from visualizer.solver.trace import Array
from visualizer.tracing.log.events import Log
from visualizer.tracing.schema import GONE, Site, SiteKind

_PLAIN = (SiteKind.FORMULA, SiteKind.NAME, SiteKind.VALUE)


def filling_sites(log: Log, times: Array) -> Array:
    """For each site, whether all that it does among these writes to a table is to fill it."""
    fills, sites = np.zeros(len(log.sites), bool), log.site[times]
    if not log.facts.get("declared"):
        return fills
    writers = np.flatnonzero(np.bincount(sites)).tolist()
    for number in writers:
        site = log.sites[number]
        if log.nature_at(int(times[(sites == number).argmax()])):
            continue
        if site.at_once or (site.loops and _reads_no_cell(log, site)):
            codes = log.value[times[sites == number]]
            at_every_turn = site.at_once or len(codes) >= len(log.times(site.loops[-1]))
            fills[number] = (
                at_every_turn and len(codes) > 1 and GONE != codes[0] == codes.min() == codes.max()
            )
    working = {loop for number in writers if not fills[number] for loop in log.sites[number].loops}
    for number in np.flatnonzero(fills).tolist():  # The dp[i] = 1 that begins each turn is a step of its own.
        fills[number] = log.sites[number].at_once or log.sites[number].loops[-1] not in working
    return fills


def _reads_no_cell(log: Log, site: Site) -> bool:
    parts = [log.sites[part] for part in site.parts]
    return all(part.kind in _PLAIN and _reads_no_cell(log, part) for part in parts)
