import type { JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import type { Odds } from "../../election/odds.ts";
import { Chart, type Marker, type Series } from "../components/chart.tsx";
import { Card, Notice, Stat } from "../components/parts.tsx";
import { ticksUpTo } from "../components/scale.ts";
import { formatCount, formatMs, formatPercent, plural } from "../format.ts";
import { hrefOf, useAddress } from "../route.ts";
import { type Inputs, type MeasuredPoint, measure, oddsOf, predict, RANGES, readInputs } from "./model.ts";

const SHOWN_TERMS = 14;
const SETTLE_MS = 200;

/** `live` is the running cluster's own size and timing. */
export function OddsView({ query, live }: { query: URLSearchParams; live: Inputs | undefined }): JSX.Element {
  const [inputs, setInputs] = useState(() => (query.size === 0 && live) || readInputs((name) => query.get(name)));
  const { here, best, curve, maxWidthMs } = useMemo(() => predict(inputs), [inputs]);
  const canLead = inputs.roundTripMs < inputs.minTimeoutMs;
  const points = useMeasurements(inputs, maxWidthMs, canLead);
  useAddress(hrefOf("odds", Object.fromEntries(Object.entries(inputs).map(([name, value]) => [name, String(value)]))));

  const slider = (name: keyof Inputs, label: string, shown: string): JSX.Element => (
    <Slider
      name={name}
      label={label}
      shown={shown}
      value={inputs[name]}
      onInput={(value) => setInputs({ ...inputs, [name]: value })}
    />
  );
  const x = { min: 0, max: maxWidthMs, ticks: ticksUpTo(maxWidthMs, 6), format: formatMs };
  const isLive = live && JSON.stringify(live) === JSON.stringify(inputs);
  const chosen: Marker = { x: inputs.widthMs, label: isLive ? "this cluster" : "your window", tone: "quiet" };
  const measured = (members: MeasuredPoint["members"]): Series["samples"] =>
    points
      .filter((each) => each.members === members)
      .map(({ widthMs, splitVotes }) => ({ x: widthMs, y: splitVotes.value, ...splitVotes }));
  return (
    <div class="odds">
      <div class="column">
        <Card title="The cluster" class="controls">
          {slider("nodes", "Voters", String(inputs.nodes))}
          {slider("minTimeoutMs", "Shortest timeout", formatMs(inputs.minTimeoutMs))}
          {slider("widthMs", "Random window", inputs.widthMs === 0 ? "none" : formatMs(inputs.widthMs))}
          {slider("roundTripMs", "Round trip", formatMs(inputs.roundTripMs))}
          <p class="hint">
            The leader is lost, so {here.candidates} members stand. The window holds {plural(here.slots, "slot")} of one
            round trip, and a round is clean if exactly one member draws the earliest slot taken.
          </p>
          {!canLead && <Notice tone="bad">No leader can last when the timeout is no longer than a round trip.</Notice>}
        </Card>
        {live && (
          <Card title="This cluster" class="controls">
            <p>
              {live.nodes} voters draw from {formatMs(live.minTimeoutMs)} to{" "}
              {formatMs(live.minTimeoutMs + live.widthMs)}. At a round trip of {formatMs(live.roundTripMs)},{" "}
              <b>{formatPercent(oddsOf(live).cleanChance)}</b> of rounds are clean.
            </p>
            <p class="hint">A round trip too short to tell timers apart by is rounded up, as the engine does.</p>
            <button type="button" disabled={isLive} onClick={() => setInputs(live)}>
              Show it on the charts
            </button>
          </Card>
        )}
        <Terms odds={here} />
      </div>
      <div class="column">
        <div class="stats card">
          <Stat label="Clean round" value={formatPercent(here.cleanChance)}>
            exactly <span data-testid="clean">{here.clean}</span>
          </Stat>
          <Stat
            label="Expected rounds"
            value={Number.isFinite(here.expectedRounds) ? here.expectedRounds.toFixed(4) : "∞"}
          >
            more than 2 in {formatPercent(here.moreThan[1]!.chance)}
          </Stat>
          <Stat label="Time to a leader" value={formatMs(here.leaderlessMs!)}>
            from the last heartbeat
          </Stat>
          <Stat label="Best window" value={formatMs(best.widthMs)}>
            timeouts of {formatCount(inputs.minTimeoutMs)}–{formatCount(inputs.minTimeoutMs + best.widthMs)} ms
          </Stat>
        </div>
        <Card title="The wait, against the window" aside="A wider window means fewer rounds, but longer ones">
          <Chart
            label="Expected wait against the width of the window"
            x={x}
            y={{ max: Math.max(2 * best.waitMs, curve.at(-1)!.waitMs), format: formatMs }}
            series={[
              {
                name: "expected rounds × longest timeout",
                tone: "info",
                shape: "area",
                samples: curve.map(({ widthMs, waitMs }) => ({ x: widthMs, y: waitMs })),
              },
            ]}
            markers={[{ x: best.widthMs, label: `least wait, ${formatMs(best.waitMs)}`, tone: "good" }, chosen]}
          />
        </Card>
        <Card
          title="Split votes, predicted and simulated"
          aside={points.length > 0 && `${points.at(-1)!.runs} elections a point, with 95% intervals`}
        >
          <Chart
            label="Chance of a split vote against the width of the window"
            x={x}
            y={{ max: 1, format: formatPercent }}
            series={[
              {
                name: "predicted",
                tone: "info",
                shape: "line",
                samples: curve.map(({ widthMs, splitChance }) => ({ x: widthMs, y: splitChance })),
              },
              { name: "identical members", tone: "warn", shape: "points", samples: measured("identical") },
              { name: "Quorate as shipped", tone: "good", shape: "points", samples: measured("engine") },
            ]}
            markers={[chosen]}
          />
          <p class="hint">
            The points are the real engine's elections, run in this page under the model's assumptions. The model counts
            every tie as a split vote, though one of the tied members may still get a majority; and Quorate breaks ties
            by member id.
          </p>
        </Card>
      </div>
    </div>
  );
}

function useMeasurements(
  { nodes, minTimeoutMs, roundTripMs }: Inputs,
  maxWidthMs: number,
  canLead: boolean,
): MeasuredPoint[] {
  const [points, setPoints] = useState<MeasuredPoint[]>([]);
  useEffect(() => {
    setPoints([]);
    if (!canLead) return undefined;
    const batches = measure({ nodes, minTimeoutMs, roundTripMs }, maxWidthMs);
    let timer = setTimeout(function runBatch() {
      const { done, value } = batches.next();
      if (done) return;
      setPoints(value);
      timer = setTimeout(runBatch);
    }, SETTLE_MS);
    return () => clearTimeout(timer);
  }, [nodes, minTimeoutMs, roundTripMs, maxWidthMs]);
  return points;
}

const STOPS = [
  0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 15, 20, 25, 30, 40, 50, 60, 75, 90, 100, 120, 150, 175, 200, 250, 300, 400, 500,
  600, 750, 1000, 1500, 2000, 3000, 5000,
];

interface SliderProps {
  readonly name: keyof Inputs;
  readonly label: string;
  readonly shown: string;
  readonly value: number;
  readonly onInput: (value: number) => void;
}

/** It moves between round values, which lie further apart as they grow. */
function Slider({ name, label, shown, value, onInput }: SliderProps): JSX.Element {
  const [min, max] = RANGES[name];
  const stops = STOPS.filter((stop) => stop >= min && stop <= max);
  return (
    <label class="slider">
      <span>{label}</span>
      <b aria-hidden="true">{shown}</b>
      <input
        type="range"
        max={stops.length - 1}
        value={stops.findIndex((stop) => stop >= value)}
        aria-valuetext={shown}
        onInput={({ currentTarget }) => onInput(stops[currentTarget.valueAsNumber]!)}
      />
    </label>
  );
}

function Terms({ odds: { terms, clean } }: { odds: Odds }): JSX.Element {
  const rest = terms.slice(SHOWN_TERMS);
  return (
    <Card title="Won from each slot">
      <table class="terms">
        <tbody>
          {terms.slice(0, SHOWN_TERMS).map(({ slot, fraction, chance }) => (
            <tr key={slot}>
              <th scope="row">{slot}</th>
              <td class="bar" title={formatPercent(chance)}>
                <i style={{ width: `${(100 * chance) / (terms[0]!.chance || 1)}%` }} />
              </td>
              <td>{fraction}</td>
            </tr>
          ))}
          {rest.length > 0 && (
            <tr>
              <th scope="row" colSpan={2}>
                {plural(rest.length, "more slot")}
              </th>
              <td>{formatPercent(rest.reduce((sum, { chance }) => sum + chance, 0))}</td>
            </tr>
          )}
        </tbody>
        <tfoot>
          <tr>
            <th scope="row" colSpan={2}>
              A clean round
            </th>
            <td>{clean}</td>
          </tr>
        </tfoot>
      </table>
    </Card>
  );
}
