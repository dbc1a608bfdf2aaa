// Whatever is pasted, chosen or dropped goes to the server's readers as bytes, never as a path.

import { navigate, stateAt } from "./address.js";
import { openCollection } from "./collection.js";
import { filesChosen, filesDropped } from "./files.js";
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

/** Each of `found` is `{name, blob, isInFolder}`. They may come one by one. */
async function upload(found) {
  const files = [];
  let size = 0;
  for await (const { name, blob, isInFolder } of found) {
    size += blob?.size ?? 0;
    if (size > given.limits.upload) return complain(say("tooLarge"));
    const content = blob && (await base64Of(blob));
    if (content === null) return complain(say("unreadable", { name }));
    files.push({ name, content, isInFolder });
  }
  const opened = await ask("open", { files }, complain);
  if (!opened) return;
  dialog.close();
  openCollection(opened);
}

async function openFiles(found) {
  document.body.classList.add("busy");
  await upload(found);
  document.body.classList.remove("busy");
}

function openText(text) {
  const ownAddress = text.trim().match(/^(?:https?:\/\/)?(?:127\.0\.0\.1|localhost)\S*?#(.+)$/i);
  const linked = ownAddress && stateAt(ownAddress[1]);
  if (!linked) return openFiles([{ name: "", blob: new Blob([text]), isInFolder: false }]);
  dialog.close();
  navigate({ ...linked, picture: null });
}

function openTransfer(transfer) {
  const text = transfer.getData("text/plain");
  if (text.trim() && !transfer.files.length) openText(text);
  else if (transfer.files.length) openFiles(filesDropped(transfer));
}

byId("open").onclick = () => {
  write("open-error", "");
  toast("");
  dialog.showModal();
  byId("pasted").select();
};
byId("read").onclick = () => openText(byId("pasted").value);
for (const kind of ["file", "folder"]) {
  byId(`choose-${kind}`).onclick = () => byId(kind).click();
  byId(kind).onchange = ({ target }) => {
    if (target.files.length) openFiles(filesChosen(target.files));
    target.value = "";
  };
}

addEventListener("paste", (event) => {
  const isTyping = event.target.closest?.("textarea, [type=search]");
  if (isTyping && !event.clipboardData.files.length) return;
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
