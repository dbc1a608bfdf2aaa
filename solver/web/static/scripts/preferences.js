// The language, pieces, notation and rules. They are part of the address, so each tab has its own.

import { byId, given, make } from "./page.js";

function choose(name, value) {
  const address = new URL(location);
  address.searchParams.set(name, value);
  // Another language brings its own notation.
  if (name === "lang") address.searchParams.delete("notation");
  location.replace(address);
}

function choiceElement({ name, label, options }) {
  const buttons = Object.entries(options).map(([value, text]) => {
    const isChosen = given.preferences[name] === value;
    const onclick = () => isChosen || choose(name, value);
    return make("button", { "aria-pressed": isChosen, "data-value": value, onclick }, text);
  });
  const group = make("div", { className: "choice", role: "group", "aria-label": label }, buttons);
  return [make("h3", {}, label), group];
}

byId("preferences").append(...given.choices.flatMap(choiceElement));
byId("settings").onclick = () => byId("settings-dialog").showModal();
