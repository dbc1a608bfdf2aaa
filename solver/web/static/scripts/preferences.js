// The language, pieces, notation and rules. They are part of the address, so each tab has its own.

import { byId, given, make } from "./page.js";

const YEAR_SECONDS = 365 * 24 * 3600;

function choose(name, value) {
  const address = new URL(location);
  address.searchParams.set(name, value);
  // Another language brings its own notation.
  if (name === "lang") address.searchParams.delete("notation");
  remember(name, value);
  location.replace(address);
}

/** For the next visit. The rules change results, so a visit starts with the server's. */
function remember(name, value) {
  if (name === "rules") return;
  const prefix = `${given.cookie}=`;
  const stored = document.cookie.split("; ").find((each) => each.startsWith(prefix));
  const chosen = new URLSearchParams(stored?.slice(prefix.length));
  chosen.set(name, value);
  if (name === "lang") chosen.delete("notation");
  document.cookie = `${prefix}${chosen}; max-age=${YEAR_SECONDS}; samesite=lax`;
}

function choiceElement({ name, label, options }) {
  const buttons = Object.entries(options).map(([value, text]) => {
    const isChosen = given.preferences[name] === value;
    const onclick = () => (isChosen ? remember(name, value) : choose(name, value));
    return make("button", { "aria-pressed": isChosen, "data-value": value, onclick }, text);
  });
  const group = make("div", { className: "choice", role: "group", "aria-label": label }, buttons);
  return [make("h3", {}, label), group];
}

byId("preferences").append(...given.choices.flatMap(choiceElement));
byId("settings").onclick = () => byId("settings-dialog").showModal();
