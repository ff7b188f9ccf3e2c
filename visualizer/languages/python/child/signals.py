"""Lets a program handle signals, which Python allows only in the main thread. The program runs in another."""

import signal
import threading
from types import FrameType
from typing import Any

from visualizer.languages.python.child.limits import raise_in

_RELAYED = ("SIGINT", "SIGTERM", "SIGALRM", "SIGVTALRM", "SIGPROF", "SIGUSR1")


def relay_signals() -> None:
    """Runs the program's handlers in the main thread. What one raises goes to the thread that set it."""
    install, installed = signal.signal, signal.getsignal
    handlers: dict[int, tuple[Any, int]] = {}

    def handler_of(number: int) -> Any:
        return handlers[number][0] if number in handlers else installed(number)

    def set_handler(number: int, handler: Any) -> Any:
        before = handler_of(number)
        handlers[number] = handler, threading.get_ident()
        return before

    def relay(number: int, frame: FrameType | None) -> None:
        handler, thread = handlers[number]
        if callable(handler):
            try:
                handler(number, frame)
            except BaseException as error:
                raise_in(thread, _making(error))
        elif handler == signal.SIG_DFL:
            install(number, handler)
            signal.raise_signal(number)

    for name in _RELAYED:
        if number := getattr(signal, name, None):
            handlers[number] = install(number, relay), threading.get_ident()
    vars(signal).update(signal=set_handler, getsignal=handler_of)


def _making(error: BaseException) -> type[BaseException]:
    """Returns a class that makes this very error, as only a class can be raised in another thread."""
    return type(type(error).__name__, (BaseException,), {"__new__": lambda _: error})
