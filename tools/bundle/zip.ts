import { Buffer } from "node:buffer";
import { crc32 } from "node:zlib";

const VERSION = 20;
const UTF8_NAME = 1 << 11;
/** The first day that the format can say. A real date would make each archive differ from the last. */
const JANUARY_1980 = 0x21;

/** Little-endian numbers, each with its width in bytes. */
function fields(...all: [value: number, bytes: number][]): Buffer {
  return Buffer.concat(all.map(([value, bytes]) => {
    const field = Buffer.alloc(bytes);
    field.writeUIntLE(value, 0, bytes);
    return field;
  }));
}

/** A zip archive of one file. It is not compressed, since what a compressor writes depends on its version. */
export function zip(name: string, text: string): Uint8Array {
  const [nameBytes, content] = [Buffer.from(name), Buffer.from(text)];
  const description = fields(
    ...[VERSION, UTF8_NAME, 0, 0, JANUARY_1980].map((value): [number, number] => [value, 2]),
    [crc32(content), 4],
    [content.length, 4],
    [content.length, 4],
    [nameBytes.length, 2],
    [0, 2],
  );
  const file = Buffer.concat([fields([0x04034b50, 4]), description, nameBytes, content]);
  const directory = Buffer.concat([fields([0x02014b50, 4], [VERSION, 2]), description, Buffer.alloc(14), nameBytes]);
  const end = fields([0x06054b50, 4], [0, 4], [1, 2], [1, 2], [directory.length, 4], [file.length, 4], [0, 2]);
  return Buffer.concat([file, directory, end]);
}
