// Turns a view's legal moves into things to click. It knows no game: each move says which cards
// it uses, and where they come from and go.
import { isCall, showBiddingBox } from "./bidding.js";
import { byId, element } from "./elements.js";
import { pieces } from "./felt.js";

// The least that a finger can hit, in pixels. A move whose card is smaller also gets a button.
const TARGET = 32;

const isHand = (zone) => /^(hand|dummy) /.test(zone);

function topmost(all, zone, card) {
  return all.findLast(({ dataset }) => dataset.zone === zone && (!card || dataset.card === card));
}

// What is clicked to make a move: the cards that it names, or else a pile that only it touches.
function handlesOf(move, moves, all) {
  if (move.card) {
    const isNamed = (card) => card === move.card || card === move.target;
    return move.cards.flatMap((card, at) => (isNamed(card) ? topmost(all, move.sources[at], card) : []));
  }
  const isBlind = !move.cards.length;
  // Drawing may also move cards that are face up, as when the waste is turned over.
  if (move.kind === "draw" && !isBlind) return [topmost(all, "stock")];
  const end = isBlind ? "source" : "destination";
  const zone = move[end];
  const alike = moves.filter((other) => !other.card && other[end] === zone);
  if (isHand(zone)) {
    const fan = all.filter((piece) => piece.matches(".card") && piece.dataset.zone === zone);
    return isBlind && fan.length === alike.length ? [fan[alike.indexOf(move)]] : [];
  }
  return alike.length === 1 && zone !== "table" ? [topmost(all, zone)] : [];
}

export function offerMoves(moves, labels, play, chosen = null) {
  const all = pieces();
  const handles = new Map(moves.map((move) => [move, handlesOf(move, moves, all).filter(Boolean)]));
  const goalOf = (move) =>
    handles.get(move).find((card) => card !== chosen) ??
    topmost(all, move.destination, move.target);
  const movesAt = (piece) => moves.filter((move) => handles.get(move).includes(piece));
  const choose = (piece) => offerMoves(moves, labels, play, piece);

  const open = chosen ? movesAt(chosen) : [];
  for (const piece of all) {
    const own = movesAt(piece);
    const aimed = open.filter((move) => goalOf(move) === piece);
    const isHeld = isHand(piece.dataset.zone) && piece.matches(".card");
    piece.classList.toggle("held", isHeld);
    piece.classList.toggle("playable", own.length > 0);
    piece.classList.toggle("target", aimed.length === 1);
    piece.classList.toggle("chosen", piece === chosen);
    piece.onclick = () => {
      if (aimed.length === 1) play(aimed[0].text);
      else if (own.length === 1) play(own[0].text);
      else if (own.length) choose(piece === chosen ? null : piece);
      // The server's refusal says which rule forbids the card.
      else if (isHeld && piece.dataset.card) play(piece.dataset.card);
      else choose(null);
    };
    makeFocusable(piece, [...aimed, ...own].map((move) => labels[move.text]).join(", "));
  }

  const isPlain = (move) =>
    (move.card ? move.source !== "table" : isHand(move.source) && !move.cards.length) &&
    handles.get(move).length &&
    handles.get(move).every(isLarge);
  const listed = [...new Set([...open, ...moves.filter((move) => !isPlain(move))])];
  const isAuction = listed.some(isCall);
  const buttons = listed.map((move) => {
    const label = labels[move.text];
    // A row of bids needs only their numbers.
    const [, number] = move.text.match(/^bid (\d+)$/) ?? [];
    const properties = { value: move.text, ariaLabel: label, onclick: () => play(move.text) };
    return element("button", { className: number ? "number" : move.kind, ...properties }, number ?? label);
  });
  showBiddingBox(isAuction ? buttons : []);
  byId("moves").replaceChildren(...(isAuction ? [] : buttons));
  byId("moves").classList.toggle("many", buttons.length > 4);
}

// Marks the cards or the button of a move, and in a layout where it goes.
export function pointAt(move) {
  const buttons = [...document.querySelectorAll("#moves button, #box button")];
  const handles = move.card ? handlesOf(move, [], pieces()) : buttons.filter(({ value }) => value === move.text);
  if (move.card && /^(column|foundation) /.test(move.destination)) handles.push(topmost(pieces(), move.destination));
  for (const handle of handles) handle?.classList.add("hinted");
}

function isLarge(piece) {
  // Its transform, and not its box, which is another size while the card slides.
  const { a, b } = piece.transform.baseVal.consolidate().matrix;
  return 100 * Math.hypot(a, b) * piece.ownerSVGElement.getScreenCTM().a >= TARGET;
}

function makeFocusable(piece, label) {
  const attributes = { tabindex: 0, role: "button", "aria-label": label };
  for (const [name, value] of Object.entries(attributes)) {
    if (label) piece.setAttribute(name, value);
    else piece.removeAttribute(name);
  }
  piece.onkeydown = (event) => ["Enter", " "].includes(event.key) && piece.onclick();
}
