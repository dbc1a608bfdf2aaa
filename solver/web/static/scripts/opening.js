// Whatever is pasted, chosen or dropped goes to the server's readers as bytes, never as a path.

import { navigate, stateAt } from "./address.js";
import { openCollection } from "./collection.js";
import { byId, given, say, toast, write } from "./page.js";
import { ask } from "./server.js";

const dialog = byId("open-dialog");

function complain(text) {
  if (dialog.open) write("open-error", text);
  else toast(text);
}

function base64Of(blob) {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split(",")[1] ?? "");
    reader.onerror = () => resolve(null);
    reader.readAsDataURL(blob);
  });
}

async function openFile(blob) {
  if (blob.size > given.limits.upload) return complain(say("tooLarge"));
  const content = await base64Of(blob);
  if (content === null) return complain(say("unreadable"));
  document.body.classList.add("busy");
  const opened = await ask("open", { name: blob.name ?? "", content }, complain);
  document.body.classList.remove("busy");
  if (!opened) return;
  dialog.close();
  openCollection(opened);
}

function openText(text) {
  const ownAddress = text.trim().match(/^http:\/\/(?:127\.0\.0\.1|localhost)\S*?#(\S+)$/);
  const linked = ownAddress && stateAt(ownAddress[1]);
  if (!linked) return openFile(new Blob([text]));
  dialog.close();
  navigate(linked);
}

function openTransfer(transfer) {
  const text = transfer.getData("text/plain");
  if (text.trim() && !transfer.files.length) openText(text);
  else if (transfer.files.length) openFile(transfer.files[0]);
}

byId("open").onclick = () => {
  write("open-error", "");
  dialog.showModal();
  byId("pasted").select();
};
byId("read").onclick = () => openText(byId("pasted").value);
byId("choose-file").onclick = () => byId("file").click();
byId("file").onchange = ({ target }) => {
  if (target.files.length) openFile(target.files[0]);
  target.value = "";
};

addEventListener("paste", (event) => {
  if (event.target.closest?.("textarea")) return;
  event.preventDefault();
  openTransfer(event.clipboardData);
});
addEventListener("dragenter", () => (byId("dropping").hidden = dialog.open));
byId("dropping").ondragleave = () => (byId("dropping").hidden = true);
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  event.preventDefault();
  byId("dropping").hidden = true;
  openTransfer(event.dataTransfer);
});
