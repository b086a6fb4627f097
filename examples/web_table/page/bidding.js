// A bidding box: a row for each level that can still be bid, and a column for each strain.
import { byId, element } from "./elements.js";

const STRAINS = ["C", "D", "H", "S", "NT"];
const BID = /^([1-7])(C|D|H|S|NT)$/;

export const isCall = (move) => move.kind === "bid" && BID.test(move.text);

// Each button's value is its move's text. With none, the box is put away.
export function showBiddingBox(buttons) {
  const bids = buttons.filter((button) => BID.test(button.value));
  const lowest = Math.min(...bids.map((button) => button.value[0]));
  for (const button of bids) {
    const [, level, strain] = button.value.match(BID);
    button.style.gridArea = `${level - lowest + 2} / ${STRAINS.indexOf(strain) + 1}`;
    button.classList.toggle("red", "DH".includes(strain));
  }
  const others = element("div", {}, ...buttons.filter((button) => !bids.includes(button)));
  byId("box").replaceChildren(...(buttons.length ? [others, ...bids] : []));
}
