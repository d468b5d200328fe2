// A list of every variant within reach: on the shelf, received, or published.
import { one, say } from "./page.js";
import * as shelf from "./shelf.js";
import { received } from "./subjects.js";

/** @import { Subject } from "./subjects.js" */

/**
 * @param {HTMLSelectElement} select
 * @param {Subject | null} chosen
 */
export function fillPicker(select, chosen) {
  const links = received();
  if (chosen?.kind === "received" && !links.some(({ word }) => word === chosen.word)) {
    links.unshift({ word: chosen.word, name: say("received") });
  }
  const groups = {
    own: shelf.items().map((item) => new Option(shelf.nameOf(item.state), `s.${item.id}`)),
    received: links.map(({ word, name }) => new Option(name, word)),
  };
  for (const [kind, options] of Object.entries(groups)) {
    const group = one(`optgroup.${kind}`, HTMLOptGroupElement, select);
    group.replaceChildren(...options);
    group.hidden = !options.length;
  }
  select.value = chosen?.word ?? "";
}
