// A finished game's result, sent as a few lines or as a picture. nj-spec has worded it.
import { download } from "./files.js";
import { notify } from "./notices.js";
import { element, say } from "./page.js";

const [WIDTH, MARGIN, LINE, TOP] = [900, 60, 76, 230];

/**
 * @param {HTMLElement} key
 * @returns {boolean} Whether that is what the key does.
 */
export function shareResult(key) {
  const { title = "", verdict = "", rows } = key.parentElement?.dataset ?? {};
  if (!rows) return false;
  /** @type {string[][]} */
  const scores = JSON.parse(rows);
  if (key.dataset.do === "share-picture") sendPicture(drawn(title, verdict, scores));
  else sendText([title, verdict, ...scores.map((row) => row.join(" "))].join("\n"));
  return true;
}

/** @param {string} text */
async function sendText(text) {
  if (navigator.share) return navigator.share({ text }).catch(() => {});
  try {
    await navigator.clipboard.writeText(text);
    notify(say("score.copied"));
  } catch {
    notify(text);
  }
  scrollTo(0, 0);
}

/** @param {HTMLCanvasElement} canvas */
function sendPicture(canvas) {
  canvas.toBlob((blob) => {
    if (!blob) return;
    const files = [new File([blob], "nain-jaune.png", { type: blob.type })];
    if (navigator.canShare?.({ files })) navigator.share({ files }).catch(() => {});
    else download(files[0].name, blob, blob.type);
  });
}

/**
 * @param {string} title
 * @param {string} verdict
 * @param {string[][]} scores
 */
function drawn(title, verdict, scores) {
  const canvas = element("canvas", { width: WIDTH, height: TOP + LINE * scores.length + 20 });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const { fontFamily } = getComputedStyle(document.body);
  const room = WIDTH - 2 * MARGIN;
  pen.fillStyle = "#173f34";
  pen.fillRect(0, 0, WIDTH, canvas.height);
  Object.assign(pen, { fillStyle: "#e8e2cf", font: `40px ${fontFamily}` });
  pen.fillText(title, MARGIN, 85, room);
  Object.assign(pen, { fillStyle: "#f2c230", font: `bold 62px ${fontFamily}` });
  pen.fillText(verdict, MARGIN, 165, room);
  Object.assign(pen, { fillStyle: "#fff", font: `50px ${fontFamily}` });
  scores.forEach(([name, chips], at) => {
    const y = TOP + LINE * at + 35;
    pen.fillText(name, MARGIN, y, 0.65 * room);
    pen.fillText(chips, WIDTH - MARGIN - pen.measureText(chips).width, y);
  });
  return canvas;
}
