"""Train on two real Ray nodes, kill one, and see training go on. Linux, as root.

All of it runs in new network and process namespaces: Ray can reach loopback alone, and nothing
outlives the check.
"""

import json
import os
import secrets
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from platformdirs import user_cache_path

HEAD = "127.0.0.2:6379"
RAY = str(Path(sys.executable).with_name("ray"))
# Ray's one switch for its address probe also forbids joining, so this node is told its address.
JOINING_RAY = [
    sys.executable,
    "-c",
    "from ray._private import ray_constants, services; from ray.scripts.scripts import main;"
    "ray_constants.ENABLE_RAY_CLUSTER = True;"
    "services.get_node_ip_address = lambda address=None: '127.0.0.2'; main()",
]
NODE = [
    "start",
    "--node-ip-address=127.0.0.2",
    "--num-cpus=1",
    "--disable-usage-stats",
    "--object-store-memory=100000000",
]


def wait_for(reports: Iterator[dict], condition: Callable[[dict], bool], event: str) -> dict:
    report = next(filter(condition, reports))
    print("{seconds:5.0f} s  {actors} actors  {games:,} games ".format(**report), event, flush=True)
    return report


def keep_ray_at_home(home: Path) -> None:
    """Turn off its usage reports, its probe for an outward address and its cloud look-up."""
    (home / "ray_bootstrap_config.yaml").write_text("{}")  # without one, it asks the clouds
    os.environ.update(
        XDG_CACHE_HOME=str(user_cache_path()),
        HOME=str(home),
        PYTHONPATH=str(Path.cwd()),
        RAY_USAGE_STATS_ENABLED="0",
        RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER="0",
        RAY_AUTH_MODE="token",
        RAY_AUTH_TOKEN=secrets.token_hex(32),
    )


def check(folder: str) -> None:
    subprocess.run(["ip", "link", "set", "lo", "up"], check=True)
    keep_ray_at_home(Path(folder))
    quiet = {"stdout": subprocess.DEVNULL}
    subprocess.run([RAY, *NODE, "--head", "--include-dashboard=false"], check=True, **quiet)
    second = subprocess.Popen(
        [*JOINING_RAY, *NODE, f"--address={HEAD}", "--block"], start_new_session=True, **quiet
    )
    time.sleep(5)
    if second.poll() is not None:
        sys.exit("the second node did not start")
    options = ["--minutes=1.5", f"--out={folder}/run", f"--ray={HEAD}", "--json"]
    command = [sys.executable, "main.py", "train", "tictactoe", *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as trainer:
        reports = map(json.loads, trainer.stdout)
        wait_for(reports, lambda it: it["actors"] == 2 and it["games"] > 3000, "killing a node")
        os.killpg(second.pid, signal.SIGKILL)
        loss = wait_for(reports, lambda it: it["actors_lost"] > 0, "the loss is noticed")
        wait_for(
            reports,
            lambda it: it["games"] > loss["games"] + 2000 and it["steps"] > loss["steps"],
            "training goes on",
        )
        trainer.send_signal(signal.SIGINT)
        list(reports)
    sys.exit(trainer.returncode)


if __name__ == "__main__":
    if sys.argv[1:] == ["inside"] and [name for _, name in socket.if_nameindex()] == ["lo"]:
        with tempfile.TemporaryDirectory() as run_folder:
            check(run_folder)
    elif sys.argv[1:]:
        sys.exit("this namespace has more than loopback")
    apart = ["unshare", "--net", "--pid", "--fork", "--mount-proc", "--kill-child"]
    sys.exit(subprocess.call([*apart, sys.executable, "-m", "benchmarks.cluster", "inside"]))
