// The form that opens a table. The server's catalog says what each game can be asked.
import { byId, element } from "./elements.js";
import { phrase } from "./phrases.js";

let games = [];

export async function showLobby(language) {
  games = await (await fetch(`games?language=${language}`)).json();
  const chosen = byId("game").value || games[0].id;
  byId("game").replaceChildren(...games.map((game) => new Option(game.title, game.id)));
  byId("game").value = chosen;
  showOptions();
}

export function openRequest() {
  const picked = [...document.querySelectorAll("[data-option]")].filter((list) => list.value);
  return {
    type: "open",
    name: byId("host-name").value,
    game: byId("game").value,
    options: Object.fromEntries(picked.map((list) => [list.dataset.option, JSON.parse(list.value)])),
    bots: places().flatMap((list, index) => (list.value === "bot" ? [index + 1] : [])),
    level: Number(byId("level").value),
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
  byId("levels").hidden = !rows.length;
}

byId("game").onchange = showOptions;
