import type { JSX } from "preact";

interface Props {
  readonly summary: string;
  readonly nextLabel?: string;
  /** Each is false where there is no such page. */
  readonly onPrevious: (() => void) | false;
  readonly onNext: (() => void) | false;
}

export function Pager({ summary, nextLabel = "Next", onPrevious, onNext }: Props): JSX.Element {
  return (
    <div class="row spread pager">
      <span class="hint">{summary}</span>
      <div class="row">
        <button type="button" disabled={!onPrevious} onClick={onPrevious || undefined}>
          Previous
        </button>
        <button type="button" disabled={!onNext} onClick={onNext || undefined}>
          {nextLabel}
        </button>
      </div>
    </div>
  );
}
