// The files of a drop or a choice, each as `{name, blob, isInFolder}`. A null blob is unreadable.

/** They hold no records, and would only use up the limit on an upload. */
const MEDIA = /^(image|audio|video)\/|^application\/pdf$/;

const isHidden = (path) => path.includes("/.");
const isWanted = ({ name, blob, isInFolder }) =>
  !isInFolder || !(isHidden(name) || MEDIA.test(blob?.type));

export function filesChosen(list) {
  return [...list]
    .map((blob) => ({
      name: blob.webkitRelativePath || blob.name,
      blob,
      isInFolder: Boolean(blob.webkitRelativePath),
    }))
    .filter(isWanted);
}

/** To be called during the event, after which the browser takes its items back. */
export function filesDropped(transfer) {
  const items = [...transfer.items].filter((item) => item.kind === "file");
  const entries = items.map((item) => item.webkitGetAsEntry());
  const hasFolder = entries.some((entry) => entry?.isDirectory);
  return hasFolder ? filesAt(entries.filter(Boolean), "") : filesChosen(transfer.files);
}

async function* filesAt(entries, folder) {
  for (const entry of entries) {
    const name = folder + entry.name;
    const inside = entry.isDirectory && !isHidden(name) ? await entriesIn(entry) : [];
    if (entry.isDirectory && inside) {
      yield* filesAt(inside, `${name}/`);
    } else {
      const blob = inside && (await new Promise((give) => entry.file(give, () => give(null))));
      const file = { name, blob, isInFolder: Boolean(folder) };
      if (isWanted(file)) yield file;
    }
  }
}

/** The browser lists a folder a hundred entries at a time. Null if it cannot. */
async function entriesIn(folder) {
  const reader = folder.createReader();
  const entries = [];
  for (;;) {
    const more = await new Promise((give) => reader.readEntries(give, () => give(null)));
    if (!more?.length) return more && entries;
    entries.push(...more);
  }
}
