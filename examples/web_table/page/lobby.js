// The form that opens a table. The server's catalog says what each game can be asked.
import { byId, element } from "./elements.js";
import { phrase } from "./phrases.js";

const CLOCKS = [15, 30, 60, 120, 300];

let games = [];

export async function showLobby(language) {
  const fetched = await (await fetch(`games?language=${language}`)).json();
  // The language may have been changed meanwhile.
  if (language !== document.documentElement.lang) return;
  games = fetched;
  const chosen = byId("game").value || games[0].id;
  byId("game").replaceChildren(...games.map((game) => new Option(game.title, game.id)));
  byId("game").value = chosen;
  const clocks = CLOCKS.map((seconds) => new Option(phrase("seconds", seconds), seconds));
  byId("turn-seconds").replaceChildren(new Option(phrase("no_clock"), ""), ...clocks);
  showOptions();
}

const pickedLists = () => [...document.querySelectorAll("[data-option]")].filter((list) => list.value);

// Such as "Players: 8", for a refusal that the server can put only in English.
export const pickedOptions = () =>
  pickedLists().map((list) => `${list.parentNode.firstChild.textContent}: ${list.selectedOptions[0].text}`);

export function openRequest() {
  return {
    type: "open",
    name: byId("host-name").value,
    game: byId("game").value,
    options: Object.fromEntries(pickedLists().map((list) => [list.dataset.option, JSON.parse(list.value)])),
    bots: places().flatMap((list, index) => (list.value === "bot" ? [index + 1] : [])),
    level: Number(byId("level").value),
    turn_seconds: (places().length && Number(byId("turn-seconds").value)) || null,
  };
}

const places = () => [...byId("places").querySelectorAll("select")];

function optionList(option) {
  const said = (value, index) => option.names[index] ?? String(value);
  const choices = option.values.map((value, i) => new Option(said(value, i), JSON.stringify(value)));
  const list = element("select", { id: `option-${option.name}` }, ...choices);
  list.dataset.option = option.name;
  return list;
}

function showOptions() {
  const { options } = games.find((game) => game.id === byId("game").value);
  const players = options.find((option) => option.name === "players");
  const counts = Object.assign(optionList(players), { value: players.default, onchange: showPlaces });
  byId("players").replaceChildren(element("label", {}, phrase("players"), counts));
  const rows = options.filter((option) => option !== players).map((option) => {
    // Some defaults depend on other options, so one that is left alone is not sent.
    const list = optionList(option);
    list.prepend(new Option(phrase("usual"), "", true, true));
    return element("label", {}, option.label, list, element("small", {}, option.summary));
  });
  byId("options").replaceChildren(...rows);
  showPlaces();
}

function showPlaces() {
  const before = places().map((list) => list.value);
  const rows = Array.from({ length: byId("option-players").value - 1 }, (_, index) => {
    const kinds = ["bot", "person"].map((kind) => new Option(phrase(kind), kind));
    const list = element("select", { id: `place-${index + 1}` }, ...kinds);
    list.value = before[index] ?? "bot";
    return element("label", {}, phrase("place", index + 2), list);
  });
  byId("places").replaceChildren(...rows);
  byId("levels").hidden = byId("clocks").hidden = !rows.length;
}

byId("game").onchange = showOptions;
