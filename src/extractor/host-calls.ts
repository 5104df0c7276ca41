/** Every function that the core may call. */

import type * as Host from "../core/host.js";
import type { CoreAccess } from "./core-access.js";
import { htmlCalls } from "./html-calls.js";
import { LimitError } from "./limit-error.js";
import { mainContentCalls } from "./main-content-calls.js";
import { markdownCalls } from "./markdown-calls.js";
import { textCalls } from "./text-calls.js";
import { tokenCalls } from "./token-calls.js";

function generalCalls(core: CoreAccess): typeof Host {
  return {
    exceedLimit(start, end) {
      throw new LimitError(core.string(start, end));
    },
    lowerCase: (start, end) => core.reply(core.string(start, end).toLowerCase()),
  };
}

export function hostCalls(core: CoreAccess): object {
  return {
    ...generalCalls(core),
    ...htmlCalls(core),
    ...textCalls(core),
    ...tokenCalls(core),
    ...markdownCalls(core),
    ...mainContentCalls(core),
  };
}
