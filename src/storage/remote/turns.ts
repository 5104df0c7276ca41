/** Lets a caller start thousands of small requests, of which only a few are under way at a time. */

const MOST_AT_ONCE = 16;
let running = 0;
let turns: (() => void)[] = [];
let nextTurn = 0;

export async function inTurn<Value>(request: () => Promise<Value>): Promise<Value> {
  if (running < MOST_AT_ONCE) running++;
  else await new Promise<void>((resolve) => turns.push(resolve));
  try {
    return await request();
  } finally {
    if (nextTurn < turns.length) turns[nextTurn++]();
    else [running, turns, nextTurn] = [running - 1, [], 0];
  }
}
