/** What is shown of a URL, and what its output is called. Nothing here is fetched. */

import fc from "fast-check";
import { expect, test } from "vitest";
import { OutputNames } from "../../src/sources/listing/output-names.js";
import { distinctLocations, locationOf } from "../../src/sources/listing/url-inputs.js";
import { outputOfUrl } from "../../src/sources/listing/url-names.js";
import { withoutSecrets } from "../../src/storage/urls.js";

const names = new OutputNames({ extension: ".txt", mustDiffer: true, ignoresCase: false });

test.each([
  ["X-Amz-Algorithm=A&X-Amz-Credential=B&X-Amz-Date=1&X-Amz-Signature=C&versionId=7", "?versionId=7"],
  ["AWSAccessKeyId=A&Expires=1&Signature=B", ""],
  ["GoogleAccessId=A&Expires=1&Signature=B", ""],
  ["X-Goog-Credential=A&X-Goog-Signature=B", ""],
  ["Policy=A&Signature=B&Key-Pair-Id=C", ""],
  ["sv=1&ss=b&srt=o&sp=r&se=2&st=1&spr=https&sr=b&skoid=A&sig=B", ""],
  ["temp_url_sig=A&temp_url_expires=1", ""],
  ["md5=A&expires=1", ""],
  ["page=2&access_token=A&apiKey=B&password=C&__token__=D&%74oken=E", "?page=2"],
  [`key=${"A".repeat(39)}`, ""],
  ["key=about&author=x&design=y&pageToken=z&se=1&expires=2", "?key=about&author=x&design=y&pageToken=z&se=1&expires=2"],
])("the query %s is shown as '%s'", (query, shown) => {
  expect(withoutSecrets(`HTTPS://me:pw@Example.test:443/a?${query}#top`)).toBe(`https://example.test/a${shown}`);
});

test.each([
  ["https://me:p/w#d@example.test/a?sig=1", "https://example.test/a"],
  ["ftp://me:pw@example.test/a", "ftp://example.test/a"],
  ["s3://key:se/cret@bucket/a", "s3://bucket/a"],
  ["s3://bucket/a:b@c?sig=1#d", "s3://bucket/a:b@c?sig=1#d"],
  ["in/a?token=1", "in/a?token=1"],
])("%s is shown as %s", (given, shown) => expect(withoutSecrets(given)).toBe(shown));

test("two signatures are one input, and two tokens may be two pages", () => {
  const queries = ["a?sig=1&se=1", "a?sig=2&se=2", "b?token=1", "b?token=2", "b?token=1"];
  const paths = distinctLocations(queries.map((query) => locationOf(`https://h/${query}`))).map(({ path }) => path);
  expect(paths).toEqual(["https://h/a", "https://h/b", "https://h/b?~2"]);
});

test.each([
  ["https://h/a/caf%C3%A9.html", /^h\/a\/café\.txt$/],
  ["http://h:81/c.warc.gz", /^h_81\/c\.warc\.gz$/],
  ["s3://bucket/a%20b.html", /^bucket\/a%20b\.txt$/],
  ["https://h/", /^h\/index~\w{16}\.txt$/],
  ["https://h/view.php?page=2", /^h\/view~\w{16}\.txt$/],
  ["https://h/c.warc.gz?v=2", /^h\/c\.warc\.gz~\w{16}$/],
])("%s gives %s", (url, output) => expect(outputOfUrl(url, names)).toMatch(output));

test("outputs stay inside the folder, fit any disk, and differ", () => {
  const pieces = ["/", "/", "..", ".", "%2F", "%00", "\\", "?", "b", ".html", ".htm", ".txt", "con", "é".repeat(130)];
  const key = fc.array(fc.constantFrom(...pieces), { maxLength: 6 }).map((parts) => parts.join(""));
  for (const top of ["https://h/", "s3://h/"]) {
    const urls = new Set(fc.sample(key, { seed: 1, numRuns: 3000 }).map((path) => withoutSecrets(top + path)));
    const outputs = [...urls].map((url) => outputOfUrl(url, names));
    const segments = outputs.flatMap((output) => output.split("/"));
    expect(segments.filter((name) => /^\.*$|[\0\\?]|^con(\.|$)/.test(name) || Buffer.byteLength(name) > 255)).toEqual(
      [],
    );
    expect(new Set(outputs).size).toBe(urls.size);
  }
});
