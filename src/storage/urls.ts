/** Tells a URL from a path, and takes out of it what must never be shown or stored. */

export const STANDARD_INPUT = "-";

/** These are matched against a parameter's name in lower case, with `-` between its words. */
const SIGNATURE = /^x-(amz|goog|oss|cos|obs)-|(^|-)(sig|sign|signature|hmac)$/;
const CREDENTIAL =
  /(^|-)(auth|authorization|credentials?|jwt|hdnts|pass|pwd|(api|access|auth|secret|private|subscription)-?key)$|(token|secret|password|passwd)$/;
const PAGING_TOKEN = /(page|next|continuation|resumption)-?token$/;
/** What changes with each signature of S3 (version 2), CloudFront, Google, Azure, Swift, Tencent and nginx. */
const SIGNATURE_TERMS =
  /(^|-)(expires?|expiry|exp|policy|key-pair-id|key-name|access-?(key-?)?id|nonce|timestamp)$|^q-|^(awsaccess-key-id|ossaccess-key-id|md5|s[eiprstv]|s(rt|pr|ip|dd|es|cid|aoid|uoid)|sk(oid|tid|[tesv]))$/;
/** A shorter `key` is more likely to choose a page than to open one. */
const SHORTEST_KEY = 20;

export function isUrl(text: string): boolean {
  // One letter is a Windows drive.
  return /^[a-z][a-z\d+.-]+:\/\//i.test(text);
}

export function isRemote(path: string): boolean {
  return /^(https?|s3):\/\//i.test(path);
}

export const isLocal = (path: string): boolean => path !== STANDARD_INPUT && !isRemote(path);

export function isS3(path: string): boolean {
  return /^s3:\/\//i.test(path);
}

/** As in AWS's own tools, a key is literal: it has no escapes, query or fragment. */
export function splitS3(path: string): [bucket: string, key: string] {
  const [, bucket, key] = /^s3:\/\/([^/]*)\/?(.*)$/is.exec(path) as RegExpExecArray;
  return [bucket, key];
}

/** What tells an input's format: its path, less a URL's query. */
export function fileNameOf(path: string): string {
  return /^https?:\/\//i.test(path) ? path.replace(/^\w+:\/\/[^/?]*|\?.*/gs, "") : path;
}

function wordsOf(parameter: string): string {
  const [name] = new URLSearchParams(parameter).keys();
  const words = (name ?? "").replace(/([a-z])([A-Z])/g, "$1-$2").toLowerCase();
  return words.replace(/[^a-z\d]+/g, "-").replace(/^-|-$/g, "");
}

function isCredential(parameter: string, name: string): boolean {
  if (name === "key") return parameter.length - "key=".length >= SHORTEST_KEY;
  return CREDENTIAL.test(name) && !PAGING_TOKEN.test(name);
}

function publicQuery(query: string, keepsCredentials: boolean): string {
  const parameters = query.split("&");
  const names = parameters.map(wordsOf);
  const isSignature = (name: string): boolean => SIGNATURE.test(name) || (name === "md5" && names.includes("expires"));
  const isSecret = (parameter: string, index: number): boolean =>
    isSignature(names[index]) || (!keepsCredentials && isCredential(parameter, names[index]));
  if (!parameters.some(isSecret)) return query;
  return parameters.filter((parameter, at) => !isSecret(parameter, at) && !SIGNATURE_TERMS.test(names[at])).join("&");
}

function publicUrl(text: string, keepsCredentials: boolean): string {
  if (!isUrl(text)) return text;
  // A bucket's name has no colon, and a secret key may have a slash.
  if (isS3(text)) return text.replace(/^s3:\/\/([^/]*:.*@|[^/]*@)?/is, "s3://");
  if (!URL.canParse(text)) return text.replace(/\/\/.*@/s, "//").replace(/[?#].*/s, "");
  const url = new URL(text);
  url.username = url.password = url.hash = "";
  if (url.search !== "") url.search = publicQuery(url.search.slice(1), keepsCredentials);
  return url.href;
}

/** A URL in its normal spelling, less its user, password, signature, tokens and fragment. Other text stays as it is. */
export function withoutSecrets(text: string): string {
  return publicUrl(text, false);
}

/** As `withoutSecrets`, but a URL that has none keeps its spelling. */
export function asGivenUnlessSecret(url: string): string {
  const shown = withoutSecrets(url);
  return shown === new URL(url).href.replace(/#.*/s, "") ? url : shown;
}

/** The same for every signing of one URL. It keeps tokens, any of which might also choose the page. */
export function withoutSignature(text: string): string {
  return publicUrl(text, true);
}
