// Counts down the turn. The server keeps the real clock.
import { byId } from "./elements.js";

const HURRY = 10;

let timer;

// `clocks` are pairs of a seat and its seconds. The viewer's own is shown, or else the shortest.
export function showClock(clocks, seat) {
  clearInterval(timer);
  byId("clock").hidden = !clocks.length;
  if (!clocks.length) return;
  const seconds = new Map(clocks).get(seat) ?? Math.min(...clocks.map(([, left]) => left));
  const due = performance.now() + 1000 * seconds;
  const tick = () => {
    const left = Math.max(Math.ceil((due - performance.now()) / 1000), 0);
    byId("clock").textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
    byId("clock").classList.toggle("hurry", left <= HURRY);
  };
  tick();
  timer = setInterval(tick, 250);
}
