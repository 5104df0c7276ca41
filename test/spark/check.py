"""Runs the Spark example on two executors bound to loopback, over HTTP and with tasks that fail, and reads its output.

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
import threading
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from pyspark.find_spark_home import _find_spark_home
from pyspark.sql import SparkSession

ROOT = Path(__file__).absolute().parents[2]
COMMAND = ["node", str(ROOT / json.loads((ROOT / "package.json").read_text())["bin"]["corpus-extract"])]
SHARDS, FILES, PAGES_A_FILE = 4, 24, 500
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
                url, text = f"https://example.com/{number}/{page}", f'Größe "世界" 😀 \\ {noise.randbytes(1000).hex()}'
                body = f"HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n\r\n<p>{text}".encode()
                head = f"WARC/1.1\r\nWARC-Type: response\r\nWARC-Target-URI: {url}\r\nContent-Length: {len(body)}\r\n"
                record = gzip.compress(f"{head}Content-Type: application/http\r\n\r\n".encode() + body + b"\r\n\r\n", 1)
                file.write(record)
                pages.append((url, text))
    (folder / "cut.warc.gz").write_bytes(record[:-100])
    return sorted(pages)


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_) -> None:
        pass

    def handle(self) -> None:
        with suppress(ConnectionError):
            super().handle()


def submit(listed: str, out: Path, format: str) -> None:
    notes = Path(tempfile.mkdtemp(dir=out.parent))
    faulty = shlex.join([sys.executable, str(ROOT / "test/spark/faulty-command.py"), str(notes), *COMMAND])
    job = [ROOT / "examples/spark-job.py", f"--shards={SHARDS}", f"--command={faulty}", f"--format={format}"]
    run = subprocess.run(
        [Path(os.environ["SPARK_HOME"], "bin/spark-submit"), *CLUSTER, *job, "--files-from", listed, "--out", out],
        capture_output=True,
        text=True,
    )
    log = run.stdout + run.stderr
    assert f"{FILES * PAGES_A_FILE} records in {out}, 1 failures" in log and "cut.warc.gz" in log, log
    assert run.returncode == 1, run.returncode

    attempts = [(notes / str(shard)).read_text().split() for shard in range(SHARDS)]
    executors = {pid for pids in attempts for pid in pids}
    assert all(len(pids) > 1 for pids in attempts[:2]) and len(executors) > 1, attempts
    assert "Lost executor" in log, log
    print(f"{format}: {SHARDS} shards started {sum(map(len, attempts))} times on {len(executors)} executors")


with tempfile.TemporaryDirectory() as name:
    scratch = Path(name)
    os.environ["SPARK_LOCAL_DIRS"] = name
    crawl = scratch / "crawl"
    pages = write_crawl(crawl)
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=crawl))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    site = f"http://127.0.0.1:{server.server_port}"
    urls = "".join(f"{site}/{path.name}\n" for path in sorted(crawl.iterdir()))
    (crawl / "urls.gz").write_bytes(gzip.compress(urls.encode()))
    submit(str(crawl / "urls.gz"), scratch / "parquet", "parquet")
    submit(f"{site}/urls.gz", scratch / "jsonl", "jsonl")

    spark = SparkSession.builder.master("local[1]").config("spark.ui.enabled", "false")
    spark = spark.config("spark.ui.showConsoleProgress", "false").getOrCreate()
    for format, reader in {"parquet": "parquet", "jsonl": "json"}.items():
        rows = sorted(spark.read.format(reader).load(f"{name}/{format}").select("url", "text", "id").collect())
        assert [(row.url, row.text) for row in rows] == pages, f"{format} has other records"
        # Spark must also read the folders that the command writes by itself.
        for compress in ([], ["--compress", "gzip"], ["--compress", "zstd"]):
            out = f"{name}/own-{format}{''.join(compress)}"
            flags = ["--out", out, "--format", format, *compress, "--exclude", "cut.*", "--quiet"]
            subprocess.run([*COMMAND, "--files-from", crawl / "urls.gz", *flags], check=True)
            own = spark.read.format(reader).load(out).select("url", "text", "id")
            assert sorted(own.collect()) == rows, f"{format} with {compress} has other records"
        print(f"{format}: Spark {spark.version} reads {len(rows)} right records, as from the command's own folders")
    spark.stop()
