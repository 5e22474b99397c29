import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { Choice } from "../components/parts.tsx";
import { formatBytes } from "../format.ts";
import { type Bytes, fromText, hexDump, indentJson, toReadableText, toText } from "./bytes.ts";

/** Laying out a megabyte of text stalls a browser. */
const SHOWN_BYTES = 64 * 1024;

type Format = "Text" | "JSON" | "Hex";

/** In the format that suits it, until the user picks another. */
export function Value({ bytes }: { bytes: Bytes }): JSX.Element {
  const [picked, setPicked] = useState<Format>();
  const [isWhole, setWhole] = useState(false);
  const { json, natural } = useMemo(() => examine(bytes), [bytes]);
  const formats: Format[] = json === undefined ? ["Text", "Hex"] : ["Text", "JSON", "Hex"];
  const format = picked && formats.includes(picked) ? picked : natural;
  const source = format === "JSON" ? json! : bytes;
  const shown = isWhole ? source : source.slice(0, SHOWN_BYTES);
  const text = useMemo(() => (format === "Hex" ? hexDump(shown) : toReadableText(shown)), [format, shown]);
  return (
    <>
      <div class="row spread">
        <Choice label="Format" options={formats} value={format} onChange={setPicked} />
        <span class="hint">{bytes ? formatBytes(bytes.length) : "empty"}</span>
      </div>
      <pre class={format === "Hex" ? "value dump" : "value"} data-testid="value" tabIndex={0}>
        {text}
      </pre>
      {shown.length < source.length && (
        <div class="row spread">
          <span class="hint">This is the first {formatBytes(SHOWN_BYTES)}.</span>
          <button type="button" onClick={() => setWhole(true)}>
            Show all
          </button>
        </div>
      )}
    </>
  );
}

function examine(bytes: Bytes): { json: Bytes | undefined; natural: Format } {
  const text = toText(bytes);
  if (text === undefined || /[^\P{Cc}\r\n\t]/u.test(text)) return { json: undefined, natural: "Hex" };
  const json = indentJson(text);
  return json === undefined ? { json, natural: "Text" } : { json: fromText(json), natural: "JSON" };
}
