"""Measures the program beside its baselines, on Linux: python -m tests.benchmarks [NAME ...]"""

import compileall
import os
import subprocess
import sys
import tempfile

from tests.benchmarks.measuring import ROOT

BENCHMARKS = {
    **dict.fromkeys(("tables", "command", "sugoroku", "scaling", "shapes"), "solving"),
    **dict.fromkeys(("start", "seek", "motion", "edit", "stalls", "drag", "memory", "soak"), "showing"),
    **dict.fromkeys(("trace", "chain", "pairs", "winners", "json", "run", "early", "scrub"), "recording"),
    **dict.fromkeys(("gif", "html", "slides", "video"), "exporting"),
    **dict.fromkeys(("compiled", "million"), "compiling"),
    "tree": "calling",
    **dict.fromkeys(("check", "mutation"), "checking"),
}
USUAL = [name for name in BENCHMARKS if name != "mutation"]  # That one measures no speed, and takes minutes.

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(BENCHMARKS):
        sys.exit(f"There is no benchmark {unknown.pop()}. Choose from: {', '.join(BENCHMARKS)}.")
    if not os.environ.get("DISPLAY"):
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    compileall.compile_dir(ROOT / "visualizer", quiet=1)  # as an installation does
    print("| Work | Ours | Baseline | Ratio | Target | |\n|---|---|---|---|---|---|", flush=True)
    for name in sys.argv[1:] or USUAL:
        # A process and a folder of settings each, so that none inherits another's memory or caches.
        with tempfile.TemporaryDirectory() as settings:
            script = f"from tests.benchmarks.{BENCHMARKS[name]} import {name}; {name}()"
            environment = {**os.environ, "XDG_CONFIG_HOME": settings, "DP_VISUALIZER_CACHE": settings}
            subprocess.run([sys.executable, "-c", script], cwd=ROOT, env=environment, check=True)
