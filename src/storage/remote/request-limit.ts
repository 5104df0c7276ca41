/** Lets a caller start thousands of small requests, of which only a few are under way at a time. */

const MOST_AT_ONCE = 16;
let running = 0;
let waiting: (() => void)[] = [];
let next = 0;

export async function withinRequestLimit<Value>(request: () => Promise<Value>): Promise<Value> {
  if (running < MOST_AT_ONCE) running++;
  else await new Promise<void>((resolve) => waiting.push(resolve));
  try {
    return await request();
  } finally {
    if (next < waiting.length) waiting[next++]();
    else [running, waiting, next] = [running - 1, [], 0];
  }
}
