/** Reads the trained model when it is first asked for. This is CommonJS because bundlers follow only a real `require`. */

import type stored from "./main-content-model.json";

export = (): typeof stored => require("./main-content-model.json");
