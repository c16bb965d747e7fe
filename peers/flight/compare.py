"""Times one 120 Hz step of alula-flight and of JSBSim's c172p, both trimmed in still air.

Needs `pip install jsbsim`. Each figure is the best of many short runs, so a busy machine affects it little.
"""

import re
import subprocess
import time
from pathlib import Path

import jsbsim

STEPS = 2000


def jsbsim_step():
    jsbsim.FGJSBBase().debug_lvl = 0
    model = jsbsim.FGFDMExec(None)
    model.load_model("c172p")
    model.set_dt(1 / 120)
    model["ic/h-sl-ft"], model["ic/vc-kts"] = 3280, 95
    model.run_ic()
    model["propulsion/set-running"] = -1
    model["propulsion/fuel_freeze"] = 1
    model.do_trim(1)
    best, run = float("inf"), model.run
    for _ in range(50):
        start = time.perf_counter_ns()
        for _ in range(STEPS):
            run()
        best = min(best, (time.perf_counter_ns() - start) / STEPS)
    return best


bench = ["cargo", "bench", "--quiet", "-p", "alula-flight", "--bench", "step"]
ours = subprocess.run(bench, cwd=Path(__file__).parents[2], check=True, stdout=subprocess.PIPE, text=True).stdout
theirs = jsbsim_step()
ratio = theirs / float(re.search(r"(\d+) ns", ours)[1])
print(f"{ours}{'JSBSim ' + jsbsim.__version__:<32}{theirs:.0f} ns a step, {ratio:.0f} times the first")
