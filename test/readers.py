"""Loads the command's JSONL and Parquet in Hugging Face datasets, DuckDB, pyarrow and polars, whichever record is first.

It runs the very lines that docs/output-formats.md gives.
"""

import glob, itertools, json, os, re, shutil, subprocess, sys, tempfile
from pathlib import Path

scratch = tempfile.TemporaryDirectory()
os.environ.update(HF_HUB_OFFLINE="1", HF_DATASETS_OFFLINE="1", HF_HOME=f"{scratch.name}/cache")

import datasets, duckdb, polars, pyarrow, pyarrow.dataset, pyarrow.json, yaml

datasets.disable_progress_bars()
duckdb.execute("set autoinstall_known_extensions = false")
ROOT = Path(__file__).resolve().parent.parent
# More than any reader samples: 20,480 rows in DuckDB, and 10 MB in datasets.
MANY = 21_000
BARE = "<p>" + "1234 " * 100
FULL = """<html lang=en><title>Tides | Post</title><meta name=author content="Ann Lee"><meta name=date content=2024-05-03>
<meta name=description content=Sea><link rel=canonical href=https://post.example/tides>
<p>The sea came back to the old harbour this morning, after the council had opened the gates."""
ROWS = re.findall(r"^\| (datasets|DuckDB|pyarrow|polars) \| `(.*)` \|$", (ROOT / "docs/output-formats.md").read_text(), re.M)
assert len(ROWS) == 4
LOADERS = {format: {reader: cells.split("` | `")[column] for reader, cells in ROWS} for column, format in enumerate(("parquet", "jsonl"))}
failures = passes = 0


def table_of(loaded):
    if isinstance(loaded, datasets.DatasetDict):
        return loaded["train"].data.table
    convert = next((getattr(loaded, name) for name in ("to_arrow_table", "to_table", "to_arrow") if hasattr(loaded, name)), None)
    return convert() if convert else loaded


def check(name, test):
    global failures, passes
    try:
        test()
        passes += 1
    except Exception as error:
        failures += 1
        print(f"FAILED {name}: {error.__cause__ or error!r}"[:400])


def load_all(name, loaders, rows, rare):
    """`rare` has a column's one value that is not empty."""

    def test(line):
        table = table_of(eval(line))
        assert table.num_rows == rows, table.num_rows
        for column, value in rare.items():
            assert [each for each in table[column].to_pylist() if each] == [value], column

    for reader, line in loaders.items():
        check(f"{name}, {reader}", lambda: test(line))


def record(html, extra=""):
    body = f"HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n\r\n{html}"
    head = f"WARC/1.0\r\nWARC-Type: response\r\nWARC-Target-URI: https://post.example/\r\nWARC-Date: 2024-05-04T10:00:00Z\r\n{extra}"
    return f"{head}Content-Type: application/http\r\nContent-Length: {len(body)}\r\n\r\n{body}\r\n\r\n"


def extract(name, content, *flags):
    """In a new working folder."""
    os.chdir(tempfile.mkdtemp(dir=scratch.name))
    extract_again(name, content, *flags)


def extract_again(name, content, *flags):
    Path(name).write_text(content, newline="")
    subprocess.run(["node", ROOT / "dist/command.cjs", name, "--out", "out", "--quiet", *flags], check=True)


def write_part(name, *records):
    """The card does not know of it, so what `datasets` has cached must go."""
    shutil.rmtree(os.environ["HF_HOME"], ignore_errors=True)
    Path(f"out/{name}.jsonl").write_text("".join(json.dumps(each) + "\n" for each in records))


FIRST, LAST = "part-0000000000000000-000", "part-ffffffffffffffff-000"
rare_record = record(FULL, "WARC-Truncated: length\r\nWARC-Record-ID: <urn:uuid:1>\r\n")
for format, is_first, metadata in itertools.product(("jsonl", "parquet"), (True, False), ([], ["--metadata"])):
    name = f"{format} {metadata}, the full record {'first' if is_first else 'last'}"
    many = record(BARE) * MANY
    extract("in.warc", rare_record + many if is_first else many + rare_record, "--format", format, *metadata)
    rare = {"truncated": "length", "title": "Tides | Post"}
    if metadata:
        rare |= {"author": "Ann Lee", "language": "en", "warc_id": "<urn:uuid:1>"}
    load_all(name, LOADERS[format], MANY + 1, rare)

for format in ("jsonl", "parquet"):
    line = json.dumps({"html": FULL, "id": 7, "note": "cut \ud83d", "url": "https://post.example/\udc00"})
    extract("in.jsonl", line + "\n", "--format", format, "--metadata")
    passed = {"note": "cut \ufffd", "id": 7} if format == "jsonl" else {}
    load_all(f"{format}, passed fields", LOADERS[format], 1, {"url": "https://post.example/\ufffd", **passed})

# A part in which every record has a date makes some readers expect one everywhere.
extract("in.warc", rare_record, "--format", "jsonl", "--metadata")
write_part(LAST, json.loads(Path(glob.glob("out/part-*")[0]).read_text()) | {"date": "", "published": "", "author": ""})
load_all("jsonl, dates in the first part alone", LOADERS["jsonl"], 2, {"author": "Ann Lee"})

for part in (FIRST, LAST):
    extract("in.warc", rare_record, "--format", "jsonl")
    write_part(part, {"id": "old.html", "text": "As 0.1.0 wrote it", "source": "old.html", "encoding": "utf-8"})
    load_all(f"jsonl, {part} from 0.1.0", LOADERS["jsonl"], 2, {"truncated": "length"})

extract("a.html", "<p>0", "--format", "jsonl")
for night in "12":
    extract_again("a.html", f"<p>{night}", "--format", "jsonl")
    load_all(f"jsonl, night {night} in one folder", LOADERS["jsonl"], 1, {"text": night})

lines = [{"html": BARE}] * MANY + [{"html": BARE, "late": "x"}]
extract("in.jsonl", "".join(json.dumps(line) + "\n" for line in lines), "--format", "jsonl")
loaders = {reader: line for reader, line in LOADERS["jsonl"].items() if reader != "datasets"}
load_all("jsonl, a passed field that comes late", loaders, MANY + 1, {"late": "x"})


def front_matter():
    title = 'no: "a" \\ \x85\x7f\u2028 --- # *x &y !!z [b](c) <i> \ufffe 😀'
    page = f"<meta charset=utf-8><title>{title.replace('&', '&amp;')}</title><p>---"
    text = subprocess.run(["node", ROOT / "dist/command.cjs", "-", "--metadata"], input=page.encode(), capture_output=True, check=True).stdout
    _, fields, body = text.split(b"---\n", 2)
    assert (yaml.safe_load(fields)["title"], body) == (title, b"---\n")


check("front matter", front_matter)
os.chdir(ROOT)
print(f"{passes} passed, {failures} failed")
sys.exit(failures > 0)
