import { readFileSync, statSync } from "node:fs";
import { messageOf } from "../../base/errors.ts";
import { invalid } from "../../runtime/settings.ts";

const MAX_FILE_BYTES = 16 * 1024 * 1024;

/** Errors name the setting and not the path, in case a secret was given in the path's place. */
export function readSettingFile(path: string, label: string): Buffer {
  try {
    const stats = statSync(path);
    if (stats.size <= MAX_FILE_BYTES && !stats.isCharacterDevice()) return readFileSync(path);
  } catch (error) {
    invalid(`cannot read ${label}: ${messageOf(error).split(",")[0]}`);
  }
  return invalid(`${label} must be a file of at most ${MAX_FILE_BYTES} bytes`);
}

export function readSettingText(path: string, label: string): string {
  const bytes = readSettingFile(path, label);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return invalid(`${label} is not UTF-8 text`);
  }
}
