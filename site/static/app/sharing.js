// The box that hands a link over: copied, sent by the phone's own means, or scanned.
import { byId, one, say } from "./page.js";

const dialog = one("#sharing", HTMLDialogElement);
const field = one("#link", HTMLInputElement);

/**
 * @param {string} url
 * @param {string} title
 * @param {string} code The QR code, as nj-spec drew it.
 */
export async function share(url, title, code = "") {
  field.value = url;
  byId("code").innerHTML = code;
  byId("send").hidden = !navigator.share;
  byId("send").onclick = () => navigator.share({ title, url }).catch(() => {});
  byId("copied").textContent = say("copy-it");
  dialog.showModal();
  field.select();
  try {
    await navigator.clipboard.writeText(url);
    byId("copied").textContent = say("copied");
  } catch {
    // The link is there, selected, to be copied by hand.
  }
}
