"""How the tests are shared among workers that have one desktop, as on Windows."""

from xdist.scheduler import LoadFileScheduling

OPEN_WINDOWS = ("tests/ui/", "tests/test_adding_a_problem.py")


class OneWorkerHasTheDesktop(LoadFileScheduling):
    """Another's window would take the focus, close an open menu and replace what is on the clipboard."""

    def _split_scope(self, nodeid):
        return "desktop" if nodeid.startswith(OPEN_WINDOWS) else super()._split_scope(nodeid)
