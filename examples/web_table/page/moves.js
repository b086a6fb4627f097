// Turns a view's legal moves into things to click. It knows no game: each move says which cards
// it uses, and where they come from and go.
import { byId, element } from "./elements.js";
import { pieces } from "./felt.js";

export function offerMoves(moves, labels, play, chosen = null) {
  const all = pieces();
  const topmost = (zone, card) =>
    all.findLast(({ dataset }) => dataset.zone === zone && (!card || dataset.card === card));
  const cardsOf = (move) => move.cards.map((card, at) => topmost(move.sources[at], card));
  // A move with no card is made at the pile that it draws from, or the one that it goes to.
  const handles = (move) => {
    const pile = (zone) => moves.filter((m) => !m.cards.length && [m.source, m.destination].includes(zone));
    const own = [move.source, move.destination].find((zone) => zone && pile(zone).length === 1);
    return move.cards.length ? cardsOf(move) : [topmost(own)];
  };
  const goalOf = (move) =>
    cardsOf(move).find((card) => card !== chosen) ??
    all.find(({ dataset }) => move.target && dataset.card === move.target) ??
    topmost(move.destination);
  const movesAt = (piece) => moves.filter((move) => handles(move).includes(piece));
  const choose = (piece) => offerMoves(moves, labels, play, piece);

  const open = chosen ? movesAt(chosen) : [];
  const playable = new Set(moves.flatMap(handles));
  for (const piece of all) {
    const own = playable.has(piece) ? movesAt(piece) : [];
    const aimed = open.filter((move) => goalOf(move) === piece);
    const isHeld = /^(hand|dummy) /.test(piece.dataset.zone) && piece.matches(".card");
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

  const drawn = (move) => move.cards.length && cardsOf(move).some(Boolean);
  const buttons = [...open, ...moves.filter((move) => !drawn(move))].map((move) => {
    const label = labels[move.text];
    const className = /[♥♦]/.test(label) && !/[♠♣]/.test(label) ? "red" : "";
    return element("button", { className, value: move.text, onclick: () => play(move.text) }, label);
  });
  byId("moves").replaceChildren(...buttons);
  byId("moves").classList.toggle("many", buttons.length > 8);
}

function makeFocusable(piece, label) {
  const attributes = { tabindex: 0, role: "button", "aria-label": label };
  for (const [name, value] of Object.entries(attributes)) {
    if (label) piece.setAttribute(name, value);
    else piece.removeAttribute(name);
  }
  piece.onkeydown = (event) => ["Enter", " "].includes(event.key) && piece.onclick();
}
