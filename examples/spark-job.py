"""Runs corpus-extract on a Spark cluster that has no shared file system: tasks read URLs, and Spark writes the result.

    spark-submit examples/spark-job.py --shards 64 s3://bucket/crawl/ --out s3a://bucket/text --main-content
    spark-submit examples/spark-job.py --shards 64 --files-from urls.txt.gz --out hdfs:///text

Every executor needs the command. Any option that is not listed here goes to corpus-extract.
"""

import argparse
import json
import shlex
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from pyspark import StorageLevel, TaskContext
from pyspark.sql import DataFrame, SparkSession, Window, functions

RECORD, REPORT = "record", "report"


def run_shard(command: list[str], listed: bytes, shard: int, shards: int) -> Iterator[tuple[str, str]]:
    """Yields the shard's records and then its report, as JSON. Raises so that Spark drops them and tries again."""
    with tempfile.TemporaryDirectory() as scratch, tempfile.TemporaryFile() as stdin:
        stdin.write(listed)
        stdin.seek(0)
        report = Path(scratch, "report.json")
        own = [f"--shard={shard}/{shards}", f"--workers={TaskContext.get().cpus()}", f"--report={report}"]
        # Failures go to standard error, and so to the executor's log.
        with subprocess.Popen([*command, *own, "--format=jsonl", "--quiet"], stdin=stdin, stdout=subprocess.PIPE) as run:
            for line in run.stdout:
                yield RECORD, line.decode(errors="replace")
        # Status 1 with a report means bad documents, or URLs that the command has already tried again.
        if run.returncode not in (0, 1) or not report.exists():
            raise RuntimeError(f"Shard {shard}/{shards} ended with status {run.returncode}. See the executor's log.")
        yield REPORT, report.read_text(encoding="utf-8")


def extract(spark: SparkSession, command: list[str], listed: bytes, shards: int) -> tuple[DataFrame, list[dict]]:
    """Returns the records, and the report of each shard."""
    shared = spark.sparkContext.broadcast(listed)
    tasks = spark.sparkContext.parallelize(range(shards), shards)
    # Kept on the executors' own disks, so that each later pass does not download the crawl again.
    lines = tasks.flatMap(lambda shard: run_shard(command, shared.value, shard, shards)).persist(StorageLevel.DISK_ONLY)
    reports = lines.filter(lambda line: line[0] == REPORT).values().map(json.loads).collect()
    return spark.read.json(lines.filter(lambda line: line[0] == RECORD).values()), reports


def deduplicate(records: DataFrame) -> DataFrame:
    """Keeps the least id of each cluster. Documents that share a key are in one cluster, and so are their copies."""
    keys = records.select("id", functions.explode("minhash").alias("key"))
    # Each document is linked to the first that shares a key with it, and not to all: a million copies make a million links.
    pairs = keys.select("id", functions.min("id").over(Window.partitionBy("key")).alias("other"))
    pairs = pairs.where("id <> other").distinct()
    links = pairs.union(pairs.select("other", "id")).persist(StorageLevel.DISK_ONLY)

    # The least id spreads along the links until nothing changes.
    clusters = links.selectExpr("id", "id as first", "true as changed").distinct()
    while not (changed := clusters.where("changed")).isEmpty():
        offers = changed.join(links, "id").groupBy("other").agg(functions.min("first").alias("offer"))
        clusters = clusters.join(offers.withColumnRenamed("other", "id"), "id", "left")
        clusters = clusters.selectExpr("id", "least(first, offer) as first", "offer < first as changed")
        # Without this cut, the plan would triple in every round.
        clusters = clusters.localCheckpoint()
    return records.join(clusters.where("id <> first"), "id", "left_anti")


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter, allow_abbrev=False
    )
    parser.add_argument("--shards", type=int, required=True, help="the number of tasks")
    parser.add_argument("--out", required=True, help="a new folder, anywhere that Spark can write")
    parser.add_argument("--overwrite", action="store_true", help="let Spark delete that folder if it exists")
    parser.add_argument("--format", choices=["parquet", "jsonl"], default="parquet")
    parser.add_argument("--compress", choices=["gzip", "zstd"])
    parser.add_argument("--files-from", help="a list of URLs, in a file on the driver or behind a URL")
    parser.add_argument("--deduplicate", action="store_true", help="keep one of each cluster of exact or near copies")
    parser.add_argument("--command", default="corpus-extract", help="how an executor starts corpus-extract")
    args, others = parser.parse_known_args()
    if args.shards < 1:
        parser.error("--shards must be at least 1")
    command, listed = [*shlex.split(args.command), *others], b""
    if args.deduplicate:
        command.append("--minhash")
    if args.files_from and "://" in args.files_from:
        command.append(f"--files-from={args.files_from}")
    elif args.files_from:
        command.append("--files-from=-")
        listed = Path(args.files_from).read_bytes()

    spark = SparkSession.builder.appName("corpus-extract").getOrCreate()
    records, reports = extract(spark, command, listed, args.shards)
    count = found = records.count()
    if args.deduplicate and found > 0:
        records = deduplicate(records)
        count = records.count()
    if count > 0:
        records.write.save(
            args.out,
            format="json" if args.format == "jsonl" else "parquet",
            mode="overwrite" if args.overwrite else "errorifexists",
            **({"compression": args.compress} if args.compress else {}),
        )
    spark.stop()

    filtered = sum((Counter(report["filteredByRule"]) for report in reports), Counter())
    for rule, times in filtered.most_common():
        print(f"Filtered by {rule}: {times}", file=sys.stderr)
    for report in reports:
        for failure in report["failures"]:
            print(json.dumps(failure), file=sys.stderr)
    failed = sum(report["documents"]["failed"] for report in reports)
    print(f"{count} records in {args.out}, {failed} failures.")
    if args.deduplicate:
        print(f"{found - count} copies were left out.")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
