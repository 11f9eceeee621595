/** The stage in a replay file: its frames come from a recording instead of a server. */

import { fromBase64, unpack } from "../player/unpack.js";
/** @import {Action, FrameData, Recording, Route, Source, Unit} from "../types.js" */
import { Stage } from "../stage.js";

/** @type {(recording: Recording) => Source} */
function sourceOf({ run, tapes, routes, controls, opening }) {
  return async ({ action, at, notation, speed }) => {
    const tape = tapes[notation];
    const { update, step } = action.do === "play" ? action.after : (at ?? opening);
    const route = routes[notation][`${update} ${step}`];
    if (action.do !== "play") return { ...run, frames: [follow(tape, route, action)] };
    const { speeds } = controls;
    const [, , unit, perSecond] = speeds.find(([n]) => n === (speed ?? run.speed)) ?? speeds[0];
    const later = stops(tape.slice(route.here + 1), unit);
    // From the end, Play starts again.
    const frames = timed(later.length ? later : stops(tape, unit), unit, perSecond ?? Infinity);
    return { ...run, frames };
  };
}

/** @type {(frames: FrameData[], unit: Unit) => FrameData[]} */
const stops = (frames, unit) => frames.filter((frame) => frame.units?.includes(unit));

/** @type {(tape: FrameData[], route: Route, action: Action) => FrameData} */
function follow(tape, route, action) {
  const here = tape[route.here];
  /** @type {(frames: FrameData[], distance: (frame: FrameData) => number) => FrameData} */
  const nearest = (frames, distance) =>
    frames.toSorted((a, b) => Math.abs(distance(a)) - Math.abs(distance(b)))[0] ?? here;

  if (action.do === "next" || action.do === "back") return tape[route[action.do][action.unit]];
  if (action.do === "restart") return tape[0];
  if (action.do === "seek") return nearest(stops(tape, "epoch"), (f) => f.epoch - action.epoch);
  if (action.do !== "show" || !action.position) return here;
  const { update, step } = action.position;
  const candidates = tape.filter((frame) => frame.step === step);
  return nearest(candidates, ({ position }) => position.update - update);
}

/** @type {(frames: FrameData[], unit: Unit, perSecond: number) => FrameData[]} */
function timed(frames, unit, perSecond) {
  return frames.map((frame, index) => {
    const next = frames[index + 1];
    const units = unit === "epoch" && next ? next.time - frame.time : 1;
    // However many epochs lie between two frames, ten frames a second or more are shown.
    const seconds = Math.min(units / perSecond, Math.max(1 / perSecond, 0.1));
    return { ...frame, hold: 1000 * Math.max(seconds, 1 / 60), halt: !next };
  });
}

/** @param {string} packed The recording, deflated, in base64. */
export async function play(packed) {
  const stream = new Blob([fromBase64(packed)])
    .stream()
    .pipeThrough(new DecompressionStream("deflate"));
  /** @type {Recording} */
  const recording = unpack(await new Response(stream).arrayBuffer());
  const stage = new Stage(recording.controls, sourceOf(recording), null);
  document.body.append(stage.root);
  stage.open(recording.run.revision, recording.view);
}
