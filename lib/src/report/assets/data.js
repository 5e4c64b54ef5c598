// The communities, as directory.cpp writes them, and the small parts that every view is made of.
// A user's text only ever becomes a text node.

const data = JSON.parse(document.getElementById("data").textContent);
const lists = { circles: [], words: [], core: [], bridges: [], neighbours: [], scores: [], margins: [] };
const communities = data.communities.map((entry, rank) => ({
  ...lists,
  ...entry,
  members: entry.members ?? [],
  explained: "scores" in entry,
  address: `#community-${entry.number}`,
  colour: data.palette[rank % data.palette.length],
}));
const alone = {
  numbers: [],
  ...data.alone,
  members: data.alone.members ?? [],
  name: "Members alone",
  address: "#alone",
  colour: "#8a94a3",
};
const byNumber = new Map(communities.map((each) => [each.number, each]));
for (const number of alone.numbers) byNumber.set(number, alone);
const labels = new Map(data.labels);

/** An element. A key with a dash, or "role", is an attribute; any other is a property. */
function make(tag, properties, ...content) {
  const node = document.createElement(tag);
  for (const [key, value] of Object.entries(properties)) {
    if (/-|^role$/.test(key)) node.setAttribute(key, value);
    else node[key] = value;
  }
  node.append(...content.flat().filter((part) => part));
  return node;
}

const grouped = (count) => count.toLocaleString("en", { maximumFractionDigits: 2 });
const counted = (count, noun) => `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;
const isolate = (text) => make("bdi", {}, text);
const memberName = (id) => isolate(labels.get(id) ?? id);
const note = (...content) => make("p", { className: "note" }, ...content);
const button = (text, onclick) => make("button", { type: "button", onclick }, text);
const collator = new Intl.Collator("en", { numeric: true });

/** Only none is "0%", and only all is "100%". */
function percent(share) {
  if (share > 0 && share < 0.01) return "<1%";
  return share < 1 && share > 0.99 ? ">99%" : `${Math.round(100 * share)}%`;
}

/** Three significant digits, however small the score, and the margin of one that is an estimate. */
function scoreText(value, margin) {
  if (value === null || value === undefined) return "\u2013";
  const text = value.toLocaleString("en", { maximumSignificantDigits: 3 });
  if (!margin) return text;
  // The margin goes up to the last digit shown, since rounding is an error too.
  const decimals = Math.min(20, Math.max(0, 2 - Math.floor(Math.log10(Math.max(value, margin)))));
  const shown = Math.ceil(margin * 10 ** decimals) / 10 ** decimals;
  return `${value.toFixed(decimals)} \u00b1\u00a0${shown.toFixed(decimals)}`;
}

const scoreMeaning = ({ meaning, higherIsBetter }) =>
  `${meaning} ${higherIsBetter ? "Higher" : "Lower"} is better.`;

function bar(share, colour) {
  const fill = make("i", { style: `width:${100 * share}%;background:${colour}` });
  return make("span", { className: "bar" }, fill);
}

const swatch = ({ colour }) => make("i", { className: "swatch", style: `background:${colour}` });

const communityLink = (community) =>
  make("a", { href: community.address, className: "name" }, swatch(community), isolate(community.name));

const memberAddress = (community, id) => `${community.address}/${encodeURIComponent(id)}`;

const traitName = (label) => (label ? isolate(label) : make("em", {}, `A private ${data.noun}`));

/** Puts `items` into `list` a batch at a time, and returns the control that adds the next batch. */
function fillInBatches(list, items, render, firstBatch, laterBatch) {
  const count = make("span", {});
  const add = (batch) => {
    const shown = list.children.length;
    list.append(...items.slice(shown, shown + batch).map(render));
    count.textContent = `Showing ${grouped(list.children.length)} of ${grouped(items.length)}`;
    control.hidden = list.children.length === items.length;
    return list.children[shown];
  };
  // Focus moves on to what was added, since the button may go.
  const more = button("Show more", () => {
    const first = add(laterBatch);
    (first.querySelector("a") ?? Object.assign(first, { tabIndex: -1 })).focus({ preventScroll: true });
  });
  const control = make("p", { className: "more" }, count, more);
  list.replaceChildren();
  add(firstBatch);
  return control;
}
