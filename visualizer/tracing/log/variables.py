"""A run as if some of its variables were the cells of one dictionary, which is a table like any other."""

from __future__ import annotations

from collections import Counter
from copy import copy

from visualizer.tracing.log.carried import is_bare_declaration
from visualizer.tracing.log.events import Log, VariableCell
from visualizer.tracing.schema import Site, SiteKind


def with_variables_as_cells(log: Log, variables: list[str]) -> Log:
    """Assigning one is a WRITE, and using it a READ. Every event keeps its time, and `log` is unchanged."""
    sites, keys, texts = [*log.sites], _keys(log, variables), _texts(log, variables)
    touching: dict[str, list[int]] = {variable: [] for variable in variables}
    for number, site in enumerate(log.sites):
        if site.variable not in touching:
            continue
        if site.kind == SiteKind.BIND and not is_bare_declaration(log, site):
            sites[number] = Site(**vars(site) | {"kind": SiteKind.WRITE, "copies": ""})
        elif site.kind == SiteKind.NAME and len(log.times(number)):
            sites[number] = Site(**vars(site) | {"kind": SiteKind.READ, "parts": ()})
        else:
            continue
        touching[site.variable].append(number)
    times = {variable: log.times(*numbers) for variable, numbers in touching.items()}
    # One that is read before it is assigned, as a field may be, began with what was read.
    began = {
        keys[variable]: log.value_at[each[0]]
        for variable, each in times.items()
        if log.at(each[0]).kind == SiteKind.NAME
    }
    heap, codes = log.heap.with_dictionary(list(keys.values()), began)
    number, containers, event_keys = len(heap.kinds) - 1, log.container.copy(), log.key.copy()
    seen = copy(log)
    seen.variable_cells = {}
    for variable, code in zip(variables, codes, strict=True):
        containers[times[variable]], event_keys[times[variable]] = number, code
        seen.variable_cells[variable] = VariableCell(number, code, texts[variable])
    seen.sites, seen.heap, seen.container, seen.key = sites, heap, containers, event_keys
    seen.find_cells()
    return seen


def _texts(log: Log, variables: list[str]) -> dict[str, str]:
    """As the program writes each, such as self.best."""
    uses = [site for site in reversed(log.sites) if site.kind == SiteKind.NAME and site.text]
    return {site.variable: site.text for site in uses if site.variable in variables}


def _keys(log: Log, variables: list[str]) -> dict[str, str]:
    """Their names alone, unless that would make two alike."""
    names = {variable: log.sites[log.binders[variable][0]].name for variable in variables}
    counts, texts, keys = Counter(names.values()), _texts(log, variables), dict[str, str]()
    for variable, name in names.items():
        key = name if counts[name] == 1 else texts[variable]
        keys[variable] = key if key not in keys.values() else f"{key} ({len(keys) + 1})"
    return keys
