import { gzipSync } from "node:zlib";
import { createMultibyteEncoder } from "@exodus/bytes/multi-byte.js";
import { createSinglebyteEncoder } from "@exodus/bytes/single-byte.js";
import { describe, expect, test } from "vitest";
import { PageExtractor } from "../../dist/src/extractor/page-extractor.js";
import { extractInChunks, textsByFeeding } from "./feeding.js";

const RUSSIAN = "Утром над рекой стоял густой туман, и лодки не выходили из гавани до самого полудня.";
const JAPANESE = "朝は川の上に濃い霧が立ちこめていて、船は昼まで港を出ませんでした。";
const SENTENCES = [
  [
    "windows-1252",
    "Ce matin-là, un épais brouillard couvrait la rivière, et les bateaux sont restés à quai jusqu’à midi.",
  ],
  ["windows-1252", "The boats didn’t leave the harbour until noon — “too much fog”, they said."],
  [
    "windows-1250",
    "Rano nad rzeką stała gęsta mgła, więc łodzie nie wypłynęły z portu aż do południa, choć świeciło słońce.",
  ],
  ["windows-1251", RUSSIAN],
  ["koi8-r", RUSSIAN],
  ["windows-1253", "Το πρωί πυκνή ομίχλη σκέπαζε το ποτάμι και οι βάρκες δεν έφυγαν από το λιμάνι ως το μεσημέρι."],
  ["windows-1254", "Sabah nehrin üzerinde yoğun bir sis vardı ve tekneler öğlene kadar limandan çıkmadı."],
  ["windows-1255", "בבוקר היה ערפל כבד מעל הנהר, והסירות לא יצאו מהנמל עד הצהריים."],
  ["windows-1256", "في الصباح كان الضباب كثيفا فوق النهر، ولم تغادر القوارب الميناء حتى الظهر."],
  ["windows-874", "ตอนเช้ามีหมอกหนาปกคลุมแม่น้ำ เรือจึงไม่ออกจากท่าจนถึงเที่ยงวัน"],
  ["shift_jis", JAPANESE],
  ["euc-jp", JAPANESE],
  ["iso-2022-jp", JAPANESE],
  ["gbk", "早上河面上有很大的雾，所以船一直到中午才离开港口。"],
  ["big5", "早上河面上有很大的霧，所以船一直到中午才離開港口。"],
  ["euc-kr", "아침에는 강 위에 안개가 짙게 끼어서 배들이 정오까지 항구를 떠나지 않았습니다."],
];
const SCRIPT = `<script>${"track(1, 2);\n".repeat(3000)}</script>`;
const extractor = new PageExtractor();

function encode(text, encoding) {
  const isSingleByte = /^(windows|koi8)/.test(encoding);
  return Buffer.from((isSingleByte ? createSinglebyteEncoder : createMultibyteEncoder)(encoding)(text));
}

function read(bytes, context) {
  const text = extractor.extract(bytes, context).toString();
  const facts = extractor.facts();
  expect(extractInChunks(extractor, bytes, () => 1021, context).toString()).toBe(text);
  expect(extractor.facts()).toEqual(facts);
  return { text, ...facts };
}

describe.each(SENTENCES)("%s", (encoding, sentence) => {
  test("with a label, however it is fed", () => {
    const page = encode(`<META CHARSET="${encoding.toUpperCase()}"><p>${sentence}`, encoding);
    for (const text of Object.values(textsByFeeding(page))) expect(text).toBe(sentence);
  });

  test("with a label that comes after the text, and late", () => {
    const page = encode(`<p>${sentence}</p>${SCRIPT}<meta charset=${encoding}>`, encoding);
    expect(read(page)).toMatchObject({ text: sentence, encoding, guessed: false, replaced: false });
  });

  test("with an HTTP label that overrules the page's", () => {
    const page = encode(`<meta charset=macintosh><p>${sentence}`, encoding);
    expect(read(page, { charset: encoding }).text).toBe(sentence);
  });

  test.each([1, 200])("with no label, after much markup, %i times over", (times) => {
    const text = sentence.repeat(times);
    expect(read(encode(`${SCRIPT}<p>${text}</p>`, encoding))).toMatchObject({ text, guessed: true });
  });
});

test("the first byte that is not ASCII may come after megabytes", () => {
  const filler = SCRIPT.repeat(60);
  expect(read(Buffer.from(`<meta charset=latin1>${filler}<p>é`)).text).toBe("é");
  expect(read(encode(`<meta charset=koi8-r>${filler}<p>${RUSSIAN}`, "koi8-r")).text).toBe(RUSSIAN);
});

test("UTF-8 with no label and one stray byte stays UTF-8", () => {
  const page = Buffer.concat([Buffer.from(`<p>${RUSSIAN}<p>`), Buffer.from([0xa9]), Buffer.from(" 2009")]);
  expect(read(page)).toMatchObject({ text: `${RUSSIAN}\n\ufffd 2009`, guessed: true, replaced: true });
});

test("UTF-8 that was cut inside a character stays UTF-8, whatever its label", () => {
  expect(read(Buffer.from("<meta charset=latin1><p>é日本").subarray(0, -1)).text).toBe("é日\ufffd");
});

test.each(["\ufeff", ""])("UTF-16 in either byte order, starting with %j", (mark) => {
  const page = Buffer.from(`${mark}<p>${JAPANESE}`, "utf16le");
  expect(read(page).text).toBe(JAPANESE);
  expect(read(page.swap16()).text).toBe(JAPANESE);
});

test("an XML declaration is a label", () => {
  const page = encode(`<?xml version="1.0" encoding="koi8-r"?><p>да`, "koi8-r");
  expect(read(page)).toMatchObject({ text: "да", guessed: false });
});

test("an unknown encoding is refused by name", () => {
  expect(() => new PageExtractor({ encoding: "klingon" })).toThrow(/Unknown encoding "klingon"/);
});

test.each([
  ["application/pdf", Buffer.from("%PDF-1.7\n%\xe2\xe3\n1 0 obj <</Type/Page>>", "latin1")],
  ["image/png", Buffer.from("\x89PNG\r\n\x1a\n\0\0\0\rIHDR<p>", "latin1")],
  ["image/jpeg", Buffer.from("\xff\xd8\xff\xe0\0\x10JFIF\0", "latin1")],
  ["image/gif", Buffer.from("GIF89a\x01\0\x01\0", "latin1")],
  ["application/zip", Buffer.from("PK\x03\x04\x14\0", "latin1")],
  ["application/x-gzip", gzipSync("<p>a")],
  ["application/octet-stream", Buffer.from("\x7fELF\x02\x01\x01\0\0\0", "latin1")],
])("%s is named, and gives no text", (binary, bytes) => {
  expect(read(bytes)).toMatchObject({ text: "", binary });
});

test.each(["BMW cars", "ID3 tags", "% of votes", "GIF89a is a format"])("text that starts with %j is text", (text) => {
  expect(read(Buffer.from(text))).toMatchObject({ text, binary: undefined });
});

test.each(["Un café noir", "La città è più bella"])(
  "a few accents with no label are not another alphabet: %s",
  (text) => {
    expect(read(encode(`<p>${text}</p>`, "windows-1252")).text).not.toMatch(/[\p{sc=Greek}\p{sc=Cyrillic}]/u);
  },
);

test("the byte order marks of files that were joined make no lines", () => {
  expect(read(Buffer.from("\ufeff\ufeff<!DOCTYPE html><body>\ufeff<p>a<div>\ufeff</div>b")).text).toBe("a\nb");
});
