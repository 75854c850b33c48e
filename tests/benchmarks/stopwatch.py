"""Runs the command in its arguments, and prints wall seconds, CPU-seconds and peak megabytes.

It is a process of its own because a child's peak memory counts that of its parent.
"""

import resource
import subprocess
import sys
import time

if __name__ == "__main__":
    started = time.perf_counter()
    subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    peak_bytes = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    print(time.perf_counter() - started, usage.ru_utime + usage.ru_stime, peak_bytes / 1e6)
