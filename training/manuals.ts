/** Manuals label themselves: each generator puts a page's content in a known element. They come from Debian 12. */

export interface Manual {
  name: string;
  generator: string;
  debianPackage: string;
  /** Its pages, under `usr/share`. */
  glob: string;
  /** The content, and the menus inside it. */
  select: string;
  drop?: string;
}

const DOCBOOK = { generator: "DocBook", select: "body", drop: ".navheader, .navfooter" };
const SPHINX = { generator: "Sphinx", select: "div.body" };
const TEXINFO = { generator: "Texinfo", select: "body", drop: ".header" };

type Row = [name: string, debianPackage: string, glob: string, markup: Pick<Manual, "generator" | "select" | "drop">];

// biome-ignore format: a row a line
const ROWS: Row[] = [
  ["PostgreSQL", "postgresql-doc-15", "doc/postgresql-doc-15/html/*.html", DOCBOOK],
  ["Debian Reference (Japanese)", "debian-reference-ja", "debian-reference/*.ja.html", DOCBOOK],
  ["Maintainers' Guide (Russian)", "maint-guide-ru", "doc/maint-guide-ru/html/*.html", DOCBOOK],
  ["Debian Handbook (26 languages)", "debian-handbook", "doc/debian-handbook/html/*/*.html", { ...DOCBOOK, drop: "#banner, #title, .docnav" }],
  ["GLib", "libglib2.0-doc", "gtk-doc/html/*/*.html", { ...DOCBOOK, drop: ".navigation, .footer" }],
  ["Python", "python3.11-doc", "doc/python3.11/html/*/*.html", SPHINX],
  ["CMake", "cmake-doc", "doc/cmake-data/html/*/*.html", SPHINX],
  ["Octave", "octave-doc", "doc/octave/octave.html/*.html", TEXINFO],
  ["R", "r-doc-html", "R/doc/manual/*.html", TEXINFO],
  ["Git", "git-doc", "doc/git-doc/**/*.html", { generator: "AsciiDoc", select: "#header, #content" }],
  ["Eigen", "libeigen3-doc", "doc/libeigen3-dev/html/*.html", { generator: "Doxygen", select: ".headertitle, .contents", drop: ".ttc" }],
  ["MkDocs", "mkdocs-doc", "doc/mkdocs/html/**/*.html", { generator: "MkDocs", select: "[role=main]" }],
  ["Commons Lang", "libcommons-lang3-java-doc", "doc/libcommons-lang3-java/api/org/**/*.html", { generator: "Javadoc", select: "main" }],
  ["Rust alloc", "rust-doc", "doc/rust-doc/html/alloc/**/*.html", { generator: "rustdoc", select: "#main-content", drop: ".out-of-band, .srclink, .hideme" }],
  ["Rust books", "rust-doc", "doc/rust-doc/html/{book,reference}/*.html", { generator: "mdBook", select: "main" }],
  ["Aeson", "libghc-aeson-doc", "doc/libghc-aeson-doc/html/*.html", { generator: "Haddock", select: "#content", drop: "#synopsis, #table-of-contents" }],
  ["Asciidoctor", "asciidoctor-doc", "doc/asciidoctor-doc/html/**/*.html", { generator: "RDoc", select: "main", drop: ".method-click-advice" }],
  ["Pango", "libpango1.0-doc", "doc/libpango1.0-doc/reference/*/*.html", { generator: "GI-DocGen", select: "#main" }],
  ["Racket", "racket-doc", "doc/racket/{guide,reference,gui}/*.html", { generator: "Scribble", select: ".main", drop: ".navsettop, .navsetbottom" }],
  ["Erlang", "erlang-doc", "doc/erlang-doc/lib/*/doc/html/*.html", { generator: "erl_docgen", select: "#content", drop: ".footer" }],
  ["Apache (11 languages)", "apache2-doc", "doc/apache2-doc/manual/*/**/*.html", { generator: "httpd's XSLT", select: "#page-content", drop: "#quickview, .toplang" }],
  ["Node.js", "nodejs-doc", "doc/nodejs/api/*.html", { generator: "Node.js doctool", select: "#apicontent" }],
  ["Gnuplot", "gnuplot-doc", "doc/gnuplot/htmldocs/*.html", { generator: "LaTeX2HTML", select: "body", drop: ".navigation, address" }],
  ["SQLite", "sqlite3-doc", "doc/sqlite3/{.,c3ref}/*.html", { generator: "SQLite's scripts", select: "body", drop: "body > .nosearch, .fancy_toc" }],
];

export const MANUALS: Manual[] = ROWS.map(([name, debianPackage, glob, markup]) => ({
  name,
  debianPackage,
  glob,
  ...markup,
}));

/** What gives a generator away in a page of another set, so that the page can be left out along with it. */
export const GENERATOR_SIGNS: Record<string, RegExp> = {
  DocBook: /content="DocBook|class="navheader"/,
  Sphinx: /documentation_options\.js|sphinxsidebar/,
  Texinfo: /content="(makeinfo|texi2any)/,
  AsciiDoc: /class="sectionbody"/,
  Doxygen: /content="Doxygen/,
  MkDocs: /content="mkdocs/,
  Javadoc: /content="javadoc/,
  rustdoc: /content="rustdoc/,
  mdBook: /generated using mdBook/,
  "Node.js doctool": /id="apicontent"/,
};
