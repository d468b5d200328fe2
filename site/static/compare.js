// "Compare": two variants, the visitor's own included.
"use strict";

const OURS = "*";
const ours = link.saved();
const sides = [byId("one"), byId("other")];
const trials = document.querySelectorAll(".trial");
const reference = (side) => (side.value === OURS ? { state: ours } : data.variants[side.value]);

function compare() {
  link.show(`#${sides.map((side) => side.value).join("+")}`);
  for (const trial of trials) trial.replaceChildren();
  fill(byId("comparison"), { action: "compare", variants: sides.map(reference) });
}

const [first, second] = data.games;
const asked = location.hash.slice(1).split("+");
sides.forEach((side, at) => {
  if (!ours) side.querySelector(`option[value="${OURS}"]`).remove();
  side.value = asked[at];
  if (!side.value) side.value = (ours ? [OURS, first] : [first, second])[at];
  side.addEventListener("input", compare);
});
byId("try").onclick = () =>
  sides.forEach((side, at) =>
    fill(trials[at], { action: "try", variant: reference(side), table: Number(byId("table").value) }),
  );
compare();
