// The embed script: <evict-lab> on the small engine.

import { defineEvictLab } from "./element/evict_lab.ts";
import { loadEngine } from "./engine/small.ts";

defineEvictLab(loadEngine);
