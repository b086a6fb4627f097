// The page's one dialog: a question to confirm, or a review to read.
import { byId, element } from "./elements.js";
import { phrase } from "./phrases.js";

function show(contents, answers, dismissal) {
  const buttons = Object.entries(answers).map(([key, onclick]) => element("button", { name: key, onclick }, phrase(key)));
  const dismiss = element("button", { className: "quiet", name: "dismiss" }, phrase(dismissal));
  byId("dialog").replaceChildren(...contents, element("form", { method: "dialog" }, ...buttons, dismiss));
  if (!byId("dialog").open) byId("dialog").showModal();
  return dismiss;
}

// `answers` has what to do, by the phrase on each button. Enter alone does nothing rash.
export function ask(question, answers, ...fields) {
  show([element("p", {}, phrase(question)), ...fields], answers, "cancel").focus();
}

export function showReview({ heading, mistakes }) {
  const parts = mistakes.map(({ lines, picture }) => {
    const drawn = new DOMParser().parseFromString(picture, "image/svg+xml").documentElement;
    const position = element("details", {}, element("summary", {}, phrase("position")), drawn);
    return element("article", {}, ...lines.map((line) => element("p", {}, line)), position);
  });
  show([element("h2", {}, heading), ...parts], {}, "close");
}
