"""Times every feature through the command line, GTP and the window: `python -m benchmarks`.

It needs Linux, a display and an idle machine. Each part also runs by its own name.
"""

import subprocess
import sys

PARTS = "command_line", "gtp", "window", "review_window 0", "demo_window", "window_use 1000"

for part in PARTS:
    print(f"\n== {part}", flush=True)
    subprocess.run([sys.executable, "-m", *f"benchmarks.{part}".split()], check=True)
