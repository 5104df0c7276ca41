"""Runs the Spark example on two executors bound to loopback, with tasks that fail, and reads its output with Spark.

It needs Linux, Java 17 and pyspark 4.1 or later: npm run test:spark
"""

import gzip
import json
import os
import random
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

from pyspark.find_spark_home import _find_spark_home
from pyspark.sql import SparkSession

ROOT = Path(__file__).absolute().parents[2]
COMMAND = ["node", str(ROOT / json.loads((ROOT / "package.json").read_text())["bin"]["corpus-extract"])]
SHARDS, FILES, PAGES_A_FILE = 4, 24, 2000
# Two executors, each a JVM of its own with one core and 1 GB.
CLUSTER = ["--master", "local-cluster[2,1,1024]", "--conf", "spark.ui.enabled=false"]
os.environ.update(
    SPARK_LOCAL_IP="127.0.0.1",
    SPARK_LOCAL_HOSTNAME="127.0.0.1",
    SPARK_HOME=_find_spark_home(),
    SPARK_SCALA_VERSION="2.13",
    PYSPARK_PYTHON=sys.executable,
)


def write_crawl(folder: Path) -> list[tuple[str, str]]:
    """Returns the URL and text of every page. One more archive is cut short."""
    folder.mkdir()
    noise = random.Random(1)
    pages = []
    for number in range(FILES):
        with (folder / f"{number}.warc.gz").open("wb") as file:
            for page in range(PAGES_A_FILE):
                # The noise makes an archive large enough to have a part to itself.
                url, text = f"https://example.com/{number}/{page}", f'Größe "世界" 😀 \\ {noise.randbytes(1000).hex()}'
                body = f"HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n\r\n<p>{text}".encode()
                head = f"WARC/1.1\r\nWARC-Type: response\r\nWARC-Target-URI: {url}\r\nContent-Length: {len(body)}\r\n"
                record = gzip.compress(f"{head}Content-Type: application/http\r\n\r\n".encode() + body + b"\r\n\r\n", 1)
                file.write(record)
                pages.append((url, text))
    (folder / "cut.warc.gz").write_bytes(record[:-100])
    return sorted(pages)


def submit(crawl: Path, out: Path, format: str) -> None:
    notes = Path(tempfile.mkdtemp(dir=out.parent))
    faulty = shlex.join([sys.executable, str(ROOT / "test/spark/faulty-command.py"), str(notes), *COMMAND])
    job = [ROOT / "examples/spark-job.py", f"--shards={SHARDS}", f"--command={faulty}", f"--format={format}"]
    run = subprocess.run(
        [Path(os.environ["SPARK_HOME"], "bin/spark-submit"), *CLUSTER, *job, crawl, "--out", out],
        capture_output=True,
        text=True,
    )
    assert f"{FILES * PAGES_A_FILE} records in {out}, 1 failures" in run.stdout, run.stdout + run.stderr
    assert run.returncode == 1, run.returncode

    attempts = [(notes / str(shard)).read_text().split() for shard in range(SHARDS)]
    executors = {pid for pids in attempts for pid in pids}
    assert all(len(pids) > 1 for pids in attempts[:3]) and len(executors) > 1, attempts
    assert "Lost executor" in run.stderr, run.stderr
    report = json.loads((out / "_report.json").read_bytes())
    written, kept = report["documents"]["written"], report["documents"]["unchanged"]
    assert report["status"] == "complete" and written + kept == FILES * PAGES_A_FILE and kept > 0, report["documents"]
    assert "cut.warc.gz" in json.loads((out / "_errors.jsonl").read_bytes())["path"]
    starts = sum(map(len, attempts))
    print(f"{format}: {SHARDS} shards started {starts} times on {len(executors)} executors, and kept {kept} records")


with tempfile.TemporaryDirectory() as name:
    scratch = Path(name)
    os.environ["SPARK_LOCAL_DIRS"] = name
    crawl = scratch / "crawl"
    pages = write_crawl(crawl)
    formats = {"parquet": "parquet", "jsonl": "json"}
    for format in formats:
        submit(crawl, scratch / format, format)

    spark = SparkSession.builder.master("local[1]").config("spark.ui.enabled", "false")
    spark = spark.config("spark.ui.showConsoleProgress", "false").getOrCreate()
    for format, reader in formats.items():
        rows = sorted(spark.read.format(reader).load(f"{name}/{format}").select("url", "text", "id").collect())
        assert [(row.url, row.text) for row in rows] == pages, f"{format} has other records"
        for compress in ("gzip", "zstd"):
            out = f"{name}/{format}-{compress}"
            flags = ["--out", out, "--format", format, "--compress", compress]
            subprocess.run([*COMMAND, crawl, *flags, "--exclude", "cut.*", "--quiet"], check=True)
            unsharded = spark.read.format(reader).load(out).select("url", "text", "id")
            assert sorted(unsharded.collect()) == rows, f"{format} with {compress} has other records"
        print(f"{format}: Spark {spark.version} reads {len(rows)} right records, as from one run with gzip and with zstd")
    spark.stop()
