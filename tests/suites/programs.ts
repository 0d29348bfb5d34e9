import { loadSuite } from "../support/suites.ts";

await loadSuite("programs");
