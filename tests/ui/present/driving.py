from tests.ui.driving import Driver


class Speaker(Driver):
    """Sends the keys to the full screen while it is open."""

    @property
    def stage(self):
        return self.window.presentation.stage

    def activate(self):
        if screen := self.window.presentation:
            screen.activateWindow()
            self.until(screen.isActiveWindow)
        else:
            super().activate()
