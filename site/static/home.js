// A returning visitor's home page: their games under way, and their rules.
if (location.protocol !== "file:") {
  import("./app/store.js").then(({ games, matches, variants }) => {
    const MOST_VARIANTS = 3;
    const place = /** @type {HTMLElement} */ (document.getElementById("yours"));

    /** @param {string} kind @param {string} hash @param {string} title @param {string} news */
    function row(kind, hash, title, news = "") {
      const template = /** @type {HTMLTemplateElement} */ (place.querySelector(`template.${kind}`));
      const made = document.importNode(template.content, true);
      const [anchor, name, detail] = ["a", "b", "span"].map((tag) => made.querySelector(tag));
      anchor?.setAttribute("href", `ours.html#${hash}`);
      if (title) name?.replaceChildren(title);
      detail?.append(news);
      return made;
    }

    function draw() {
      const underWay = Object.entries({ score: games, play: matches }).flatMap(([view, kept]) => {
        const game = kept.list().find(({ summary }) => summary?.over === false);
        const { players = "", rules = "" } = game?.summary ?? {};
        return game ? row(view, `${view}=${game.id}`, "", view === "score" ? players : rules) : [];
      });
      const latest = variants.list().slice(0, MOST_VARIANTS);
      const rows = [
        ...underWay,
        ...latest.map((v) => row("rules", `rules=s.${v.id}`, v.state.name)),
      ];
      place.querySelector("ul")?.replaceChildren(...rows);
      place.hidden = !rows.length;
    }

    for (const kept of [games, matches, variants]) kept.watch(draw, new AbortController().signal);
    draw();
  });
}
