"""Runs a command, but spoils the first attempt of two shards, each once it has given some records.

    faulty-command.py NOTES_FOLDER COMMAND...

Every attempt adds its executor's process id to a file in the folder, named as its shard.
"""

import os
import signal
import subprocess
import sys
from pathlib import Path

notes, *command = sys.argv[1:]
options = dict(word.split("=", 1) for word in command if "=" in word)
shard = options["--shard"].split("/")[0]


def own_executor() -> int:
    pid = os.getpid()
    while b"CoarseGrainedExecutorBackend" not in Path(f"/proc/{pid}/cmdline").read_bytes():
        pid = int(Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[1])
    return pid


attempts = Path(notes, shard)
is_spoiled = shard in ("0", "1") and not attempts.exists()
with attempts.open("a") as file:
    print(own_executor(), file=file)
if not is_spoiled:
    os.execvp(command[0], command)

run = subprocess.Popen(command, stdout=subprocess.PIPE)
sys.stdout.buffer.write(run.stdout.read(100_000))
sys.stdout.flush()
run.kill()
if shard == "1":
    os.kill(own_executor(), signal.SIGKILL)
sys.exit(137)
