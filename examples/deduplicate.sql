-- Keeps one document of every cluster of exact or near copies in a Parquet folder that was written with --minhash.
--
--   duckdb -f deduplicate.sql
--   duckdb -cmd "set variable corpus = '/data/text'; set variable deduplicated = '/data/unique'" -f deduplicate.sql
--
-- It reads ./corpus and writes ./deduplicated, unless those variables are set. The second must be empty or missing.

set variable parts = coalesce(getvariable('corpus'), 'corpus') || '/part-*.parquet';
set variable deduplicated = coalesce(getvariable('deduplicated'), 'deduplicated');

-- Numbered in the order of their ids. The first of a cluster is kept, so every run keeps the same one.
create or replace temp table documents as
select
  row_number() over (order by id, corpus_part, file_row_number) as number,
  corpus_part,
  file_row_number,
  coalesce(minhash, error(id || ' has no keys: run corpus-extract with --minhash')) as minhash
from read_parquet(getvariable('parts'), filename = 'corpus_part', file_row_number = true, union_by_name = true);

-- Each document is linked to the first that shares a key with it, and not to all: a million copies make a million links.
create or replace temp table links as
with pairs as (
  select distinct number, min(number) over (partition by key) as first
  from (select number, unnest(minhash) as key from documents)
  qualify number <> first
)
select number as one, first as other from pairs
union all
select first, number from pairs;

-- The least number spreads along the links until nothing changes, so a copy of a copy joins the cluster too.
create or replace temp table copies as
with recursive clusters(number, first) using key (number) as (
  select distinct one, one from links
  union all (
    select other, min(changed.first)
    from clusters as changed
    join links on one = changed.number
    join recurring.clusters as known on known.number = other
    where changed.first < known.first
    group by other
  )
)
select corpus_part, file_row_number from clusters join documents using (number) where number <> first;

copy (
  select * exclude (corpus_part, file_row_number)
  from read_parquet(getvariable('parts'), filename = 'corpus_part', file_row_number = true, union_by_name = true)
  anti join copies using (corpus_part, file_row_number)
) to (getvariable('deduplicated')) (format parquet, compression zstd, file_size_bytes '512MB', filename_pattern 'part-{i}');

select found, dropped, found - dropped as kept
from (select count(*) as found from documents), (select count(*) as dropped from copies);
