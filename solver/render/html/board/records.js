// Filtering, searching and sorting a list of records, for the report and the page alike.

const simplifiedWords = new WeakMap();

/**
 * Those of `records` that the fields `show`, `folder`, `find` and `sort` of `form` ask for.
 * A record is `{kinds, folder, length, difficulty, words}`, made with the help of `searching.py`.
 */
export function chosenRecords(records, form, equivalents) {
  const [show, folder] = [form.show.value, form.folder.selectedIndex];
  const shown = records.filter(
    (record) => (!show || record.kinds.includes(show)) && (folder < 1 || record.folder === folder),
  );
  return sortedBy(form.sort.value, havingWords(form.find.value, shown, equivalents));
}

function havingWords(query, records, equivalents) {
  const simplified = (text) => text.replace(/[^\w]/gu, (one) => equivalents[one] ?? one);
  const words = simplified(query.normalize("NFKC").toLowerCase()).split(/\s+/).filter(Boolean);
  if (!words.length) return records;
  const having = (parts) =>
    records.filter((record) => {
      if (!simplifiedWords.has(record)) simplifiedWords.set(record, simplified(record.words));
      return parts.every((part) => simplifiedWords.get(record).includes(part));
    });
  // 第 2 局 is one phrase. Only if nothing has it are its words looked for one by one.
  const found = having([words.join("")]);
  return found.length || words.length < 2 ? found : having(words);
}

/** `order` names a measure, after a minus for the greatest first. Records without it come last. */
function sortedBy(order, records) {
  if (!order) return records;
  const [measure, sign] = order.startsWith("-") ? [order.slice(1), -1] : [order, 1];
  const measured = records.filter((record) => record[measure]);
  measured.sort((one, other) => sign * (one[measure] - other[measure]));
  return [...measured, ...records.filter((record) => !record[measure])];
}
