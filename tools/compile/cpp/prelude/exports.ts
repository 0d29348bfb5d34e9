/** What stands in for the helpers that transpilers put in CommonJS modules. Each keeps its keys constant. */
import type { Any, Native } from "./native.ts";
import { accessor, defineField } from "./properties.ts";

declare const native: Native;

export function exportGetter(exports: Any, key: string | symbol, getter: Any): Any {
  native.setOwn(exports, key, accessor(key, getter, undefined, true));
  return exports;
}

/** TypeScript's `__exportStar`. */
export function exportStar(module: Any, exports: Any): void {
  native.eachUnordered(module, (key, held, isMethod) => {
    if (isMethod || key === "default" || key === "__esModule" || native.hasOwn(exports, key)) return;
    if (native.isDescriptor(held)) native.setOwn(exports, key, held);
    else exportGetter(exports, key, () => module[key]);
  });
}

/** esbuild's `__export`. */
export function exportAll(exports: Any, getters: Any): void {
  native.eachUnordered(getters, (key, getter) => exportGetter(exports, key, getter));
}

/** esbuild's `__toCommonJS`. */
export function asModule(exports: Any): Any {
  defineField(exports, "__esModule", true, false, false, false);
  return exports;
}
