import type { JSX } from "preact";
import { useId, useState } from "preact/hooks";
import { runsOf, type Sample, ticksUpTo } from "./scale.ts";
import { type Size, useSize } from "./use-size.ts";
import type { Tone } from "./vocabulary.ts";

export interface Series {
  readonly name: string;
  readonly tone: Tone;
  readonly shape: "line" | "area" | "points";
  /** `low` and `high` draw an interval through a point. */
  readonly samples: readonly (Sample & { readonly low?: number; readonly high?: number })[];
}

export interface Marker {
  readonly x: number;
  readonly label: string;
  readonly tone: Tone;
}

interface Props {
  readonly label: string;
  readonly series: readonly Series[];
  readonly markers?: readonly Marker[];
  readonly x: {
    readonly min: number;
    readonly max: number;
    readonly ticks: readonly number[];
    format(x: number): string;
  };
  /** Runs from zero to `max`, or to the largest value. */
  readonly y: { readonly max?: number; format(y: number): string };
}

const MARGIN = { left: 58, right: 18, top: 10, bottom: 24 };

/** The legend gives the values under the pointer. */
export function Chart(props: Props): JSX.Element {
  const [element, size] = useSize();
  const [pointedAt, setPointedAt] = useState<number>();
  const { series, x, y } = props;
  const readingOf = ({ samples, shape }: Series): string | undefined => {
    if (pointedAt === undefined || shape === "points" || samples.length === 0) return undefined;
    const nearest = samples.reduce((a, b) => (Math.abs(b.x - pointedAt) < Math.abs(a.x - pointedAt) ? b : a));
    return nearest.y === undefined ? "–" : y.format(nearest.y);
  };
  return (
    <figure class="chart">
      <div class="plot" ref={element}>
        {size && <Plot {...props} size={size} pointedAt={pointedAt} onPoint={setPointedAt} />}
      </div>
      <figcaption>
        {series.map((each) => (
          <span key={each.name} class={`key ${each.tone} ${each.shape}`}>
            {each.name} <b>{readingOf(each)}</b>
          </span>
        ))}
        {pointedAt !== undefined && <span>at {x.format(pointedAt)}</span>}
      </figcaption>
    </figure>
  );
}

function Plot(
  props: Props & { size: Size; pointedAt: number | undefined; onPoint: (x: number | undefined) => void },
): JSX.Element {
  const { label, series, markers = [], x, y, size, pointedAt, onPoint } = props;
  const clip = useId();
  const yTicks = ticksUpTo(
    y.max ?? Math.max(0, ...series.flatMap(({ samples }) => samples.map((each) => each.y ?? 0))),
    4,
  );
  const [left, right, top, bottom] = [MARGIN.left, size.width - MARGIN.right, MARGIN.top, size.height - MARGIN.bottom];
  const toX = (value: number): number => left + ((right - left) * (value - x.min)) / (x.max - x.min);
  const toY = (value: number): number => Math.max(-size.height, bottom - ((bottom - top) * value) / yTicks.at(-1)!);
  const xTicks = x.ticks.filter((tick, at) => tick <= x.max && (size.width > 80 * x.ticks.length || at % 2 === 0));
  const point = ({ offsetX, currentTarget }: PointerEvent): void => {
    const share = ((offsetX * size.width) / (currentTarget as Element).clientWidth - left) / (right - left);
    onPoint(share < 0 || share > 1 ? undefined : x.min + share * (x.max - x.min));
  };

  function draw({ shape, samples }: Series): JSX.Element[] {
    if (shape === "points") {
      return samples.map((each) => (
        <g key={each.x} transform={`translate(${toX(each.x)} 0)`}>
          <line class="interval" y1={toY(each.low ?? 0)} y2={toY(each.high ?? 0)} />
          <circle cy={toY(each.y ?? 0)} r={3.5} />
        </g>
      ));
    }
    return runsOf(samples).map((run, at) => {
      // The last step, of no length, makes a lone sample show as a dot.
      const line = `M${run.map((each) => `${toX(each.x).toFixed(1)} ${toY(each.y).toFixed(1)}`).join("L")}h0`;
      return (
        <g key={at}>
          {shape === "area" && <path class="fill" d={`${line}V${bottom}H${toX(run[0]!.x)}Z`} />}
          <path class="stroke" d={line} />
        </g>
      );
    });
  }

  return (
    <svg
      viewBox={`0 0 ${size.width} ${size.height}`}
      role="img"
      aria-label={label}
      onPointerMove={point}
      onPointerLeave={() => onPoint(undefined)}
    >
      <clipPath id={clip}>
        <rect x={left} y={top - 4} width={Math.max(0, right - left + 4)} height={Math.max(0, bottom - top + 8)} />
      </clipPath>
      {yTicks.map((tick) => (
        <g key={tick} class="axis" transform={`translate(0 ${toY(tick)})`}>
          <line x1={left} x2={right} />
          <text x={left - 8} dy="0.35em" text-anchor="end">
            {y.format(tick)}
          </text>
        </g>
      ))}
      {xTicks.map((tick) => (
        <g key={tick} class="axis">
          <text x={toX(tick)} y={bottom + 17} text-anchor={toX(tick) > right - 10 ? "end" : "middle"}>
            {x.format(tick)}
          </text>
        </g>
      ))}
      <g clip-path={`url(#${clip})`}>
        {series.map((each) => (
          <g key={each.name} class={`series ${each.tone}`}>
            {draw(each)}
          </g>
        ))}
      </g>
      {markers
        .filter((marker) => marker.x >= x.min && marker.x <= x.max)
        .map((marker, row) => {
          const isOnRight = toX(marker.x) > (left + right) / 2;
          return (
            <g key={row} class={`marker ${marker.tone}`} transform={`translate(${toX(marker.x)} 0)`}>
              <line y1={top} y2={bottom} />
              <text x={isOnRight ? -6 : 6} y={top + 13 + 15 * (row % 3)} text-anchor={isOnRight ? "end" : "start"}>
                {marker.label}
              </text>
            </g>
          );
        })}
      {pointedAt !== undefined && <line class="pointer" x1={toX(pointedAt)} x2={toX(pointedAt)} y1={top} y2={bottom} />}
    </svg>
  );
}
