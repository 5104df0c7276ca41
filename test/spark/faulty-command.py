"""Runs a command, but spoils the first attempt of three shards, each once it has written a part.

    faulty-command.py NOTES_FOLDER COMMAND...

Every attempt adds its executor's process id to a file in the folder, named as its shard.
"""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

notes, *command = sys.argv[1:]
options = dict(word.split("=", 1) for word in command if "=" in word)
shard, shards = options["--shard"].split("/")


def own_executor() -> int:
    pid = os.getpid()
    while b"CoarseGrainedExecutorBackend" not in Path(f"/proc/{pid}/cmdline").read_bytes():
        pid = int(Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[1])
    return pid


def kill_the_run(run: subprocess.Popen) -> None:
    run.kill()


def kill_the_executor(run: subprocess.Popen) -> None:
    run.kill()
    os.kill(own_executor(), signal.SIGKILL)


def leave_the_run_behind(run: subprocess.Popen) -> None:
    """It holds its lock for ten seconds more, and then finishes."""
    run.send_signal(signal.SIGSTOP)
    subprocess.Popen(["sh", "-c", f"sleep 10; kill -CONT {run.pid}"], stderr=subprocess.DEVNULL)


attempts = Path(notes, shard)
fault = None if attempts.exists() else {"0": kill_the_run, "1": kill_the_executor, "2": leave_the_run_behind}.get(shard)
with attempts.open("a") as file:
    print(own_executor(), file=file)
if fault is None:
    os.execvp(command[0], command)

run = subprocess.Popen(command, stderr=subprocess.DEVNULL, start_new_session=True)
while not any(Path(options["--out"]).glob(f"part-{shard}of{shards}-*")) and run.poll() is None:
    time.sleep(0.001)
fault(run)
sys.exit(137)
