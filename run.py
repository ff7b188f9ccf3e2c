"""Sets DP Visualizer up in .venv if need be, and runs it.

python3 run.py                        opens the window
python3 run.py test [ARGUMENTS]       runs the tests on every core; --quick leaves out the slowest
python3 run.py solve dungeon FILE     any other arguments go to dp-visualizer
"""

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

WITHOUT_QT = {"solve", "check", "counterexample", "shortcut", "--help", "-h", "--version"}
WITHOUT_A_WINDOW = {"export", "lecture", "worksheet"}


def tell(text: str) -> None:
    print(f"run.py: {text}", file=sys.stderr, flush=True)


def succeeds(*command: object) -> bool:
    """Standard input and output are left for the program itself."""
    return subprocess.call([*map(str, command)], stdin=subprocess.DEVNULL, stdout=sys.stderr) == 0


def install_packages(command: str, flags: list[str]) -> None:
    """With apt. On other systems the program itself says what to install."""
    sys.path.insert(0, str(ROOT))
    from visualizer.base import system_libraries  # Late: an old Python must first be told that it is too old.

    if system_libraries.this_family() != "debian":
        return
    if command == "trace":  # It never opens a window, and draws only to export.
        command = "export" if any(flag.startswith(("-o", "--output")) for flag in flags) else "solve"
    packages = []
    if not (VENV / "installed").exists() and not find_spec("ensurepip"):
        packages.append(f"python{sys.version_info.major}.{sys.version_info.minor}-venv")
    if command not in WITHOUT_QT:
        needs = system_libraries.missing("" if command in WITHOUT_A_WINDOW else "xcb")
        packages += system_libraries.packages(needs, "debian")
    if not packages:
        return
    sudo = [] if os.geteuid() == 0 else ["sudo"]
    if all(map(shutil.which, ["apt-get", *sudo])):
        tell(f"installing system packages{' with sudo' * len(sudo)}: {' '.join(packages)}")
        apt = [*sudo, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
        succeeds(*apt, "update")
        if succeeds(*apt, "install", "-y", "--no-install-recommends", *packages):
            return
    tell(f"please run: {system_libraries.install_command(packages, 'debian')}")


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
    if sys.platform == "linux":
        install_packages(command, arguments[1:])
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
