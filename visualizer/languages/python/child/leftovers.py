"""Undoes what a script did to the loaded modules, so that its process can run it again."""

import gc
import sys
import threading
from types import ModuleType


class Modules:
    """As they are now."""

    def __init__(self) -> None:
        self._names = set(sys.modules)
        self._kept = [
            (vars(module), dict(vars(module)))
            for name, module in list(sys.modules.items())
            if isinstance(module, ModuleType) and name != "__main__"
        ]
        gc.freeze()  # so that each collection looks only at the script's own objects

    def can_be_restored(self) -> bool:
        """A new module cannot be unloaded, nor a thread ended. Two threads are ours."""
        return sys.modules.keys() == self._names and threading.active_count() <= 2

    def restore(self) -> None:
        for names, kept in self._kept:
            names.update(kept)
            if len(names) > len(kept):
                for name in names.keys() - kept.keys():
                    del names[name]
