import { expect, test } from "vitest";
import { ticksUpTo } from "../../src/dashboard/components/scale.ts";
import { measure, predict, RANGES, readInputs, USUAL_INPUTS } from "../../src/dashboard/odds/model.ts";

test("the marked optimum is the curve's lowest point", () => {
  const { here, best, curve } = predict(USUAL_INPUTS);
  expect([here.clean, best.widthMs]).toEqual(["81/100", 90]);
  expect(Math.min(...curve.map(({ waitMs }) => waitMs))).toBe(best.waitMs);
  expect(curve.find(({ widthMs }) => widthMs === 150).splitChance).toBeCloseTo(0.19);
});

test("every corner of the sliders has an answer", () => {
  for (let corner = 0; corner < 16; corner++) {
    const inputs = Object.fromEntries(
      Object.entries(RANGES).map(([name, ends], bit) => [name, ends[(corner >> bit) & 1]]),
    );
    const { best, curve, maxWidthMs } = predict(inputs);
    expect(maxWidthMs).toBeGreaterThan(Math.max(best.widthMs, inputs.widthMs));
    expect(curve.length).toBeLessThanOrEqual(300);
  }
});

test("a link's nonsense is brought into range", () => {
  const given = { nodes: "99", minTimeoutMs: "soon", widthMs: null, roundTripMs: "-3" };
  expect(readInputs((name) => given[name])).toEqual({ ...USUAL_INPUTS, nodes: 9, roundTripMs: 1 });
});

test("simulated batches add up", () => {
  const batches = measure({ ...USUAL_INPUTS, nodes: 3 }, 45);
  const narrowest = () => batches.next().value.find(({ members }) => members === "identical");
  const [first, , second] = [narrowest(), narrowest(), narrowest()];
  expect([first.runs, second.runs]).toEqual([30, 60]);
  // Two candidates on two slots tie half the time.
  expect(second.splitVotes.low).toBeLessThan(0.5);
  expect(second.splitVotes.high).toBeGreaterThan(0.5);
});

test("axes end on a round value", () => {
  expect(ticksUpTo(0.3, 4)).toEqual([0, 0.1, 0.2, 0.3]);
  expect(ticksUpTo(720, 4)).toEqual([0, 200, 400, 600, 800]);
  expect(ticksUpTo(0, 4).at(-1)).toBe(1);
});
