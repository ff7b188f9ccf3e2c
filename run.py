"""Sets DP Visualizer up in .venv if need be, and runs it.

python3 run.py                        opens the window
python3 run.py test [ARGUMENTS]       runs the tests on every core; --quick leaves out the slowest
python3 run.py solve dungeon FILE     any other arguments go to dp-visualizer
"""

import ctypes
import os
import shutil
import signal
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")

# What Qt's wheel needs from a Linux system: each library, and its package in Debian and Ubuntu.
TO_DRAW = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libxkbcommon.so.0": "libxkbcommon0",
}
FOR_A_WINDOW = {
    "libX11-xcb.so.1": "libx11-xcb1",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-image.so.0": "libxcb-image0",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-render-util.so.0": "libxcb-render-util0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-xkb.so.1": "libxcb-xkb1",
}
WITHOUT_QT = {"solve", "check", "counterexample", "--help", "-h", "--version"}


def tell(text: str) -> None:
    print(f"run.py: {text}", file=sys.stderr, flush=True)


def succeeds(*command: object) -> bool:
    """Standard input and output are left for the program itself."""
    return subprocess.call([*map(str, command)], stdin=subprocess.DEVNULL, stdout=sys.stderr) == 0


def loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def missing_packages(command: str, flags: list[str]) -> list[str]:
    missing = []
    if command == "trace":  # It never opens a window, and draws only to export.
        command = "export" if any(flag.startswith(("-o", "--output")) for flag in flags) else "solve"
    if not (VENV / "installed").exists() and not find_spec("ensurepip"):
        missing.append(f"python{sys.version_info.major}.{sys.version_info.minor}-venv")
    if command not in WITHOUT_QT:
        wanted = TO_DRAW if command in ("export", "lecture", "worksheet") else {**TO_DRAW, **FOR_A_WINDOW}
        missing += [package for library, package in wanted.items() if not loads(library)]
        if not any(Path("/usr/share/fonts").rglob("*.[ot]t[fc]")):
            missing.append("fonts-dejavu-core")
    return missing


def install_packages(packages: list[str]) -> None:
    names, sudo = " ".join(packages), [] if os.geteuid() == 0 else ["sudo"]
    if all(map(shutil.which, ["apt-get", *sudo])):
        tell(f"installing system packages{' with sudo' * len(sudo)}: {names}")
        apt = [*sudo, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
        succeeds(*apt, "update")
        if succeeds(*apt, "install", "-y", "--no-install-recommends", *packages):
            return
    tell(f"please install what Debian calls: {names}")


def install_project(target: str) -> None:
    """Again only when the dependencies, or the checkout's place, have changed."""
    stamp, wanted = VENV / "installed", f"{ROOT}\n{(ROOT / 'pyproject.toml').read_text('utf-8')}\n"
    if PYTHON.exists() and stamp.exists() and stamp.read_text("utf-8").startswith(wanted + target):
        return
    tell("installing the project in .venv, which takes a minute the first time")
    pip = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    # Windows cannot replace a python.exe that is running, as the venv's own is once it has been activated.
    is_inside = Path(sys.prefix).resolve() == VENV
    has_venv = is_inside or succeeds(sys.executable, "-m", "venv", VENV)
    if not (has_venv and succeeds(*pip, "-e", f"{ROOT}{target}")):
        sys.exit("run.py: the installation failed")
    stamp.write_text(wanted + target, "utf-8")


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("run.py: DP Visualizer needs Python 3.11 or later")
    command = arguments[0] if arguments else ""
    if sys.platform == "linux" and (packages := missing_packages(command, arguments[1:])):
        install_packages(packages)
    install_project("[test]" if command == "test" else "")
    if command == "test":
        os.chdir(ROOT)
    # -P: a folder of the user's must not stand in for a module.
    program = [
        str(PYTHON),
        "-P",
        "-m",
        *(["pytest", "-n", "auto", *arguments[1:]] if command == "test" else ["visualizer", *arguments]),
    ]
    if os.name == "posix":
        os.execv(PYTHON, program)
    if sys.stdout is None:  # Started by pythonw.exe, so no console should open.
        program[0] = str(PYTHON.with_name("pythonw.exe"))
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl+C reaches the program too, which handles it.
    return subprocess.call(program)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
