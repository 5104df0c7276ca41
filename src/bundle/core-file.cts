/** In the bundle, the core's module comes from its file, which is quicker than Base64. `__filename` is the bundle's. */

import fs = require("node:fs");
import path = require("node:path");

export = fs.readFileSync(path.join(path.dirname(__filename), "core.wasm"));
