"""Says what to install when Qt cannot load."""

from visualizer.base import system_libraries
from visualizer.base.messages import Message, msg

_NOT_FOUND = ": cannot open shared object file"


def what_to_install(load_error: str, platform_plugin: str = "") -> Message | None:
    """The loader names only the first library that it lacks. None if the error is about something else."""
    first, is_about_a_library, _ = load_error.partition(_NOT_FOUND)
    if not is_about_a_library:
        return None
    needs, family = system_libraries.missing(platform_plugin), system_libraries.this_family()
    names = [need.name for need in needs]
    if family and first in names:
        command = system_libraries.install_command(system_libraries.packages(needs, family), family)
        return msg(
            "Qt needs system libraries that are missing. To install them: {command}",
            command=f"\n\n{command}\n",
        )
    return msg(
        "System libraries are missing. Install the packages that hold: {names}",
        names=", ".join(dict.fromkeys([first, *names])),
    )
