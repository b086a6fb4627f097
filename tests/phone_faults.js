// Run in the page with the legal moves and their labels. It lists what a phone's owner would mind.
const [moves, labels] = arguments;
const [MIN_TEXT, TARGET, WIDTH] = [12, 32, 390];
const faults = [];
document.getAnimations().forEach((animation) => animation.finish());

const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
while (texts.nextNode()) {
  const { data, parentElement: holder } = texts.currentNode;
  if (!data.trim() || !holder.checkVisibility()) continue;
  const size = parseFloat(getComputedStyle(holder).fontSize) * (holder.getScreenCTM?.().a ?? 1);
  if (size < MIN_TEXT) faults.push(`"${data}" is ${size} px`);
  const { left, right } = holder.getBoundingClientRect();
  if (left < 0 || right > WIDTH) faults.push(`"${data}" is off the screen`);
}

for (const each of document.querySelectorAll("html, body :not(svg *, input, select)")) {
  const scrolls = each.matches("html") || /auto|scroll/.test(getComputedStyle(each).overflowX);
  if (scrolls && each.scrollWidth > Math.min(each.clientWidth, WIDTH)) {
    faults.push(`${each.id || each.tagName} scrolls sideways`);
  }
}

// Whether a square of TARGET, less its rounded corners, lies where a touch would reach it.
function isEasyToHit(target) {
  target.scrollIntoView({ block: "nearest" });
  const { left, top, right, bottom } = target.getBoundingClientRect();
  const [far, mid] = [TARGET - 0.5, TARGET / 2];
  const probes = [[0, mid], [far, mid], [mid, 0], [mid, far], [4, 4], [28, 4], [4, 28], [28, 28]];
  for (let y = top + 0.25; y + far <= bottom; y += 1) {
    for (let x = left + 0.25; x + far <= right; x += 1) {
      if (probes.every(([a, b]) => target.contains(document.elementFromPoint(x + a, y + b)))) return true;
    }
  }
  return false;
}

const buttonOf = (move) => [...document.querySelectorAll("button")].find((it) => it.value === move.text);
for (const move of moves) {
  const label = labels[move.text];
  const pieces = [...document.querySelectorAll(".playable")];
  const piece = pieces.find((it) => `, ${it.ariaLabel}, `.includes(`, ${label}, `) && it.dataset.zone === move.source);
  const first = buttonOf(move) ?? piece;
  if (!first || !isEasyToHit(first)) faults.push(`${move.text} is hard to hit`);
  else if (first === piece && piece.ariaLabel !== label) {
    // The card has several moves, so a touch only picks it up.
    piece.onclick();
    if (!buttonOf(move) || !isEasyToHit(buttonOf(move))) faults.push(`${move.text} is hard to finish`);
    piece.onclick();
  }
}
return faults;
