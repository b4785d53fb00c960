/* Writes a ZIP whose files are stored as they are. */
import { Refusal } from "../sync/link.js";

const UTF8_NAMES = 1 << 11;
/** 1 January 1980, the format's first day, so that the same files give the same bytes. */
const DATE = (1 << 5) | 1;

const CRC_TABLE = Uint32Array.from({ length: 256 }, (_, value) => {
  for (let bit = 0; bit < 8; bit++) value = value & 1 ? 0xedb88320 ^ (value >>> 1) : value >>> 1;
  return value;
});

/** @param {Uint8Array} bytes */
function crc32(bytes) {
  let crc = ~0;
  for (let i = 0; i < bytes.length; i++) crc = CRC_TABLE[(crc ^ bytes[i]) & 255] ^ (crc >>> 8);
  return ~crc >>> 0;
}

/** @param {number[]} values */
const shorts = (...values) => values.flatMap((value) => [value & 255, (value >>> 8) & 255]);
/** @param {number[]} values */
const longs = (...values) => values.flatMap((value) => shorts(value, value >>> 16));

/** @param {{path: string, bytes: Uint8Array<ArrayBuffer>}[]} files */
export function zip(files) {
  if (files.length > 0xffff) throw new Refusal("limit", "a download holds up to 65,535 files");
  const parts = [];
  /** @type {number[]} */
  const directory = [];
  let offset = 0;
  for (const { path, bytes } of files) {
    const name = new TextEncoder().encode(path);
    const facts = [
      ...shorts(20, UTF8_NAMES, 0, 0, DATE),
      ...longs(crc32(bytes), bytes.length, bytes.length),
      ...shorts(name.length, 0),
    ];
    const header = Uint8Array.of(...longs(0x04034b50), ...facts, ...name);
    directory.push(...longs(0x02014b50), ...shorts(20), ...facts, ...shorts(0, 0, 0));
    directory.push(...longs(0, offset), ...name);
    parts.push(header, bytes);
    offset += header.length + bytes.length;
  }
  const end = Uint8Array.of(
    ...longs(0x06054b50),
    ...shorts(0, 0, files.length, files.length),
    ...longs(directory.length, offset),
    ...shorts(0),
  );
  return new Blob([...parts, Uint8Array.from(directory), end], { type: "application/zip" });
}
