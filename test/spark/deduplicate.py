"""Runs the Spark example with --deduplicate on exact copies, near copies and a chain of them, in one local process.

It needs Java 17 and pyspark 4.1 or later.
"""

import json
import os
import random
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).absolute().parents[2]
COMMAND = ["node", str(ROOT / "dist/command.cjs")]
LOCAL = ["--master", "local[2]", "--conf", "spark.ui.enabled=false", "--conf", "spark.sql.shuffle.partitions=2"]
noise = random.Random(1)


def words(count: int) -> list[str]:
    return ["".join(noise.choices("abcdefghijklmnopqrstuvwxyz", k=6)) for _ in range(count)]


def lines_of(text: str) -> list[dict]:
    return [json.loads(line) for line in text.splitlines()]


story, near, chain = words(300), words(300), words(900)
pages = {"alone": words(300), "exact-1": story, "exact-2": story, "near-1": near, "near-2": ["new", *near[1:]]}
# Each is a copy of its neighbours, but the two ends have nothing in common. The least id lies at one end.
pages |= {f"chain-{step:02}": chain[step * 15 :][:300] for step in range(24)}
pages["tiny"] = ["tiny"]

with tempfile.TemporaryDirectory() as name:
    crawl, out = Path(name, "crawl"), Path(name, "out")
    crawl.mkdir()
    for page, text in pages.items():
        (crawl / f"{page}.html").write_text(" ".join(text))
    ends = [crawl / "chain-00.html", crawl / "chain-23.html"]
    first, last = lines_of(subprocess.check_output([*COMMAND, *ends, "--format=jsonl", "--minhash", "--quiet"], text=True))
    assert not set(first["minhash"]) & set(last["minhash"])

    job = [ROOT / "examples/spark-job.py", "--shards=2", f"--command={shlex.join(COMMAND)}", "--format=jsonl"]
    environment = {"SPARK_LOCAL_IP": "127.0.0.1", "SPARK_LOCAL_DIRS": name, "PYSPARK_PYTHON": sys.executable}
    run = subprocess.run(
        ["spark-submit", *LOCAL, *job, crawl, "--out", out, "--min-chars=9", "--deduplicate"],
        env=os.environ | environment,
        capture_output=True,
        text=True,
    )
    log = run.stdout + run.stderr
    assert run.returncode == 0 and "25 copies were left out" in log and "Filtered by min-chars: 1" in log, log
    kept = sorted(Path(record["id"]).stem for part in out.glob("part-*") for record in lines_of(part.read_text()))
    assert kept == ["alone", "chain-00", "exact-1", "near-1"], kept
    print(f"Spark keeps {len(kept)} of {len(pages)} pages: one of each cluster")
