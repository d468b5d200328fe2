// Release 1 compared on a page of its own, as `compare.html#dujardin+classic`.
location.replace(
  `ours.html#compare${location.hash.length > 1 ? "=" : ""}${location.hash.slice(1)}`,
);
