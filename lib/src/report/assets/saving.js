// Taking things away: members as text or CSV, and each figure as SVG or PNG.

function save(name, blob) {
  const href = URL.createObjectURL(blob);
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** As circlet's own CSV does, an apostrophe stops a spreadsheet from running a name as a formula. */
function spreadsheetCell(value, special) {
  const text = String(value).replace(/^(?='*[=+\-@\t\r])/, "'");
  return special.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

function saveMembers(name, groups) {
  const hasFirmness = groups.some(({ firmness }) => firmness);
  const cells = (always, label, firmness) =>
    [...always, ...(labels.size > 0 ? [label] : []), ...(hasFirmness ? [firmness] : [])];
  const rows = [cells(["member", "community", "community_name"], "label", "confidence")];
  for (const group of groups) {
    group.members.forEach((id, place) => {
      const home = group === alone ? [alone.numbers[place], id] : [group.number, group.name];
      rows.push(cells([id, ...home], labels.get(id) ?? id, group.firmness?.[place]));
    });
  }
  const line = (row) => `${row.map((cell) => spreadsheetCell(cell, /[,;\t"\r\n]|^ | $/))}\n`;
  // Without the byte-order mark, Excel does not take the file for UTF-8.
  save(`${name}.csv`, new Blob(["\ufeff", rows.map(line).join("")], { type: "text/csv" }));
}

const copyMembers = async (ids) =>
  navigator.clipboard.writeText(ids.map((id) => spreadsheetCell(id, /[\t"\r\n]/)).join("\n"));

/** A map is saved at the size of a slide, whichever is showing, and without its links. */
function pictureSource(figure) {
  const picture = figure.querySelector("svg").cloneNode(true);
  for (const link of picture.querySelectorAll("a")) link.removeAttribute("href");
  return new XMLSerializer().serializeToString(picture);
}

async function pictureAsPng(figure) {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(pictureSource(figure))}`;
  await image.decode();
  const width = 1920;
  const canvas = make("canvas", { width, height: Math.round((width * image.height) / image.width) });
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  return new Promise((resolve) => canvas.toBlob(resolve));
}

for (const figure of document.querySelectorAll("figure")) {
  const asSvg = () => new Blob([pictureSource(figure)], { type: "image/svg+xml" });
  figure.querySelector("figcaption").append(
    make("div", { className: "actions" },
      button("Save SVG", () => save(`${figure.id}.svg`, asSvg())),
      button("Save PNG", async () => save(`${figure.id}.png`, await pictureAsPng(figure)))));
}
