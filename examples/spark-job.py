"""Runs corpus-extract on a Spark cluster, one task for each shard, and reads the result back.

    spark-submit examples/spark-job.py --shards 64 /data/crawl --out /data/text --format parquet

Every executor needs the command, and the inputs and the output folder under the same absolute paths.
Any option that is not listed here goes to corpus-extract.
"""

import argparse
import json
import shlex
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from pyspark import TaskContext
from pyspark.sql import SparkSession

LOCK_WAIT_SECONDS = 2


def run_shard(command: list[str], shard: int, shards: int) -> dict[str, int]:
    """Returns the shard's counts of documents, or raises so that Spark tries the task again."""
    with tempfile.TemporaryDirectory() as scratch:
        report = Path(scratch, "report.json")
        # With --resume, a second attempt keeps the parts that the first one finished and writes the rest.
        own = [f"--shard={shard}/{shards}", "--resume", f"--workers={TaskContext.get().cpus()}", f"--report={report}"]
        while True:
            run = subprocess.run(
                [*command, *own, "--quiet"], stdin=subprocess.DEVNULL, stderr=subprocess.PIPE, errors="replace"
            )
            sys.stderr.write(run.stderr)
            # An attempt that Spark has given up on may still be running. Failing now would use up the retries at once.
            if run.returncode != 2 or "Another run is already writing" not in run.stderr:
                break
            time.sleep(LOCK_WAIT_SECONDS)
        # Status 1 with a report means bad documents, which another attempt would not mend.
        if run.returncode not in (0, 1) or not report.exists():
            raise RuntimeError(f"Shard {shard}/{shards} ended with status {run.returncode}: {run.stderr}")
        return json.loads(report.read_bytes())["documents"]


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter, allow_abbrev=False
    )
    parser.add_argument("--shards", type=int, required=True, help="the number of tasks")
    parser.add_argument("--out", type=Path, required=True, help="the output folder")
    parser.add_argument("--format", choices=["parquet", "jsonl"], default="parquet")
    parser.add_argument("--command", default="corpus-extract", help="how an executor starts corpus-extract")
    args, others = parser.parse_known_args()
    if args.shards < 1:
        parser.error("--shards must be at least 1")
    out = args.out.absolute()
    command = [*shlex.split(args.command), *others, f"--out={out}", f"--format={args.format}"]

    spark = SparkSession.builder.appName("corpus-extract").getOrCreate()
    tasks = spark.sparkContext.parallelize(range(args.shards), args.shards)
    counts = tasks.map(lambda shard: run_shard(command, shard, args.shards)).collect()
    failed = sum(count["failed"] for count in counts)

    # Spark passes over the report, the logs and the state, whose names start with "_" or ".".
    reader = spark.read.format("json" if args.format == "jsonl" else "parquet").schema("id string, text string")
    records = reader.load(f"file://{out}")
    print(f"{records.count()} records in {out}, {failed} failures. See _report.json there.")
    spark.stop()
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
