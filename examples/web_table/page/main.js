// The connection, and the table around the picture. The address holds the table's id and never a
// token, so it is safe to share.
import { showClock } from "./clock.js";
import { ask, showReview } from "./dialog.js";
import { byId, element } from "./elements.js";
import { showPicture } from "./felt.js";
import { openRequest, pickedOptions, showLobby } from "./lobby.js";
import { offerMoves, pointAt } from "./moves.js";
import { phrase } from "./phrases.js";

const FORCED_PAUSE = 600;
const MAX_LINES = 200;
// As in style.css.
const NARROW = matchMedia("(max-width: 900px) and (orientation: portrait)");

let socket, report, forcedTimer;

const tableId = () => location.hash.slice(1, 65);
// Each tab is a player of its own. The copy in localStorage outlives a tab that was closed.
const tokenKey = () => `token ${tableId()}`;
const notify = (text) => (byId("notice").textContent = text);

function send(request) {
  if (socket.readyState !== WebSocket.OPEN) return;
  notify("");
  socket.send(JSON.stringify(request));
}

function connect() {
  socket = new WebSocket(new URL("socket", location).href.replace(/^http/, "ws"));
  socket.onopen = () => {
    if (byId("notice").textContent === phrase("offline")) notify("");
    watch();
  };
  socket.onmessage = ({ data }) => {
    const message = JSON.parse(data);
    ({ seated, refused, table: showTable, hint: showHint, review: reviewed })[message.type](message);
  };
  socket.onclose = () => {
    notify(phrase("offline"));
    stopWaiting();
    setTimeout(connect, 1500);
  };
}

function watch() {
  if (!tableId()) return;
  const token = sessionStorage.getItem(tokenKey());
  const language = document.documentElement.lang;
  const shape = NARROW.matches ? "portrait" : "landscape";
  send({ type: "watch", table: tableId(), token, language, shape, remember: byId("remember").checked });
}

function seated({ table, token }) {
  for (const storage of [sessionStorage, localStorage]) storage.setItem(`token ${table}`, token);
  if (tableId() === table) watch();
  else location.hash = table;
}

function refused({ reason, text }) {
  stopWaiting();
  // The server explains these two in English alone.
  const isForeign = ["bad_option", "bad_request"].includes(reason) && document.documentElement.lang !== "en";
  notify((!isForeign && text) || phrase(reason, pickedOptions().join("; ")));
  if (reason === "no_such_table" || reason === "bad_token") {
    for (const storage of [sessionStorage, localStorage]) storage.removeItem(tokenKey());
    location.hash = "";
  }
}

function play(move) {
  clearTimeout(forcedTimer);
  const request = { type: "play", move, deal: report.deal, at: report.view.clock };
  const isResigning = report.view.legal_moves.some((it) => it.text === move && it.kind === "resign");
  if (isResigning && report.view.legal_moves.length > 1) ask("really_concede", { concede: () => send(request) });
  else send(request);
}

function concede() {
  const request = { type: "concede", deal: report.deal };
  ask("really_concede", {
    concede_deal: () => send(request),
    concede_match: () => send({ ...request, whole_match: true }),
  });
}

function claim() {
  const { deal, view } = report;
  const unplayed = view.zones.filter(({ kind }) => ["hand", "dummy", "table"].includes(kind));
  const left = unplayed.reduce((sum, zone) => sum + zone.count, 0) / view.players;
  const counts = Array.from({ length: left + 1 }, (_, fewer) => new Option(left - fewer));
  const list = element("select", { ariaLabel: phrase("how_many") }, ...counts);
  // Cards may be played while he chooses. The claim is stale only once a trick has been turned.
  const at = () => (report.view.tricks.length === view.tricks.length ? report.view : view).clock;
  ask("how_many", { claim: () => send({ type: "claim", deal, at: at(), tricks: Number(list.value) }) }, list);
}

// A hint or a review takes a while.
function consult({ target: button }) {
  send({ type: button.id, deal: report.deal });
  Object.assign(button, { disabled: true, textContent: phrase("thinking") });
}

function stopWaiting() {
  for (const id of ["hint", "review"]) Object.assign(byId(id), { disabled: false, textContent: phrase(id) });
}

function showHint({ deal, at, move, text }) {
  stopWaiting();
  if (deal !== report.deal || at !== report.view.clock) return;
  byId("advice").textContent = text;
  pointAt(report.view.legal_moves.find((it) => it.text === move));
}

function reviewed(review) {
  stopWaiting();
  showReview(review);
}

function showTable(message) {
  const { view, events, free_places: free } = message;
  const isSeated = view.seat !== null;
  if (!report) {
    // Among people, a pass that comes at once would tell them that there was nothing to play.
    byId("forced").checked = message.people === 1;
  }
  report = message;
  byId("table").hidden = false;
  byId("table").dataset.at = `${message.deal} ${view.moves_made}`;
  byId("sit").hidden = isSeated || !free;
  byId("resume").hidden = isSeated || !localStorage.getItem(tokenKey());
  byId("invitation").hidden = !isSeated || !free;
  byId("forcing").hidden = !isSeated || view.players === 1;
  const isPlaying = isSeated && !free && !view.ending;
  byId("advice").textContent = "";
  byId("hint").hidden = !isPlaying || view.legal_moves.length < 2;
  byId("review").hidden = !isSeated || !view.ending;
  byId("concede").hidden = !isPlaying;
  byId("claim").hidden = !isPlaying || !view.contract || view.seat === view.dummy;
  byId("remembering").hidden = view.players === 1;
  byId("felt").classList.toggle("seated", view.players > 1);
  byId("link").value = location.href;
  // The server has escaped the names in it.
  byId("sheet").innerHTML = message.sheet;
  const totals = message.totals.flatMap(([name, total]) => [element("dt", {}, name), element("dd", {}, total)]);
  byId("totals").replaceChildren(...totals);
  showPicture(message.picture, message.is_fresh ? [] : events);
  showStory(message.story, message.is_fresh);
  byId("status").textContent = status();
  showClock(message.seconds_left, view.seat);
  offerMoves(free ? [] : view.legal_moves, message.labels, play);
  if (view.ending && isSeated) byId("moves").append(onwardButton());
  playForcedMove();
}

function showStory(story, isFresh) {
  const log = byId("log");
  if (isFresh) log.replaceChildren();
  log.append(...story.map((line) => element("li", {}, line)));
  while (log.children.length > MAX_LINES) log.firstChild.remove();
  log.scrollTop = log.scrollHeight;
  byId("latest").replaceChildren(...[...log.children].slice(-2).map((line) => line.cloneNode(true)));
}

function status() {
  const { view, names, free_places: free } = report;
  if (free) return phrase("waiting", free);
  if (view.actors.includes(view.seat)) {
    return phrase(view.legal_moves.every((move) => move.kind === "bid") ? "your_bid" : "your_move");
  }
  if (!view.ending) return phrase("to_move", view.actors.map((seat) => names[seat]).join(", "));
  if (names.length === 1) return phrase(view.payoffs[0] > 0 ? "won" : "ended");
  const best = names.filter((_, seat) => view.payoffs[seat] === Math.max(...view.payoffs));
  const result = best.length < names.length ? phrase("best", best.join(", ")) : "";
  return `${phrase(report.match_is_over ? "match_over" : "ended")} ${result}`;
}

function onwardButton() {
  const { deal, match_is_over: isOver } = report;
  const onclick = isOver ? () => (location.hash = "") : () => send({ type: "next", deal });
  return element("button", { id: "onward", onclick }, phrase(isOver ? "new_table" : "next"));
}

function playForcedMove() {
  clearTimeout(forcedTimer);
  const moves = report.view.legal_moves;
  if (byId("forced").checked && moves.length === 1 && !report.free_places) {
    forcedTimer = setTimeout(play, FORCED_PAUSE, moves[0].text);
  }
}

function showPage() {
  const language = (document.documentElement.lang = byId("language").value);
  for (const place of document.querySelectorAll("[data-phrase]")) {
    place.textContent = phrase(place.dataset.phrase);
  }
  for (const place of document.querySelectorAll("[data-label]")) place.ariaLabel = phrase(place.dataset.label);
  stopWaiting();
  document.title = phrase("brand");
  byId("lobby").hidden = Boolean(tableId());
  if (!tableId()) showLobby(language);
}

function submit(form, name, request) {
  byId(name).value = localStorage.getItem("name") ?? "";
  byId(form).onsubmit = (event) => {
    event.preventDefault();
    localStorage.setItem("name", byId(name).value);
    send(request());
  };
}

submit("lobby", "host-name", openRequest);
submit("sit", "guest-name", () => ({ type: "sit", name: byId("guest-name").value, table: tableId() }));
byId("resume").onclick = () => seated({ table: tableId(), token: localStorage.getItem(tokenKey()) });
byId("link").onfocus = () => byId("link").select();
byId("forced").onchange = playForcedMove;
byId("hint").onclick = byId("review").onclick = consult;
byId("concede").onclick = concede;
byId("claim").onclick = claim;
byId("remember").onchange = NARROW.onchange = watch;
byId("notice").onclick = () => notify("");
// A phone that was asleep may have missed its turn, and this tells the table that it is back.
document.onvisibilitychange = () => document.hidden || watch();
byId("language").value = localStorage.getItem("language") ?? (navigator.language.startsWith("ru") ? "ru" : "en");
byId("language").onchange = () => {
  localStorage.setItem("language", byId("language").value);
  showPage();
  watch();
};
onhashchange = () => {
  // A new connection, so that no message about the old table arrives.
  socket.onclose = socket.onmessage = null;
  socket.close();
  clearTimeout(forcedTimer);
  report = null;
  showClock([]);
  byId("dialog").close();
  byId("table").hidden = true;
  showPage();
  connect();
};
showPage();
connect();
