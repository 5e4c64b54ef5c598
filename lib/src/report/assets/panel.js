// One community, opened over the page. The address decides which: #community-3, #alone, or either
// with /ID for one of its members.

const panel = make("dialog", { id: "panel", "aria-labelledby": "panel-name" });
const pageTitle = document.title;
document.body.append(panel);

function part(id, heading, meaning, ...content) {
  return make("section", { id }, make("h3", {}, heading), meaning && note(meaning), ...content);
}

const rows = (items) => make("ul", { className: "rows" }, items.map((cells) => make("li", {}, cells)));
const aside = (...content) => make("span", { className: "aside" }, ...content);

function traitsPart({ circles, words, colour }) {
  const row = (name, [, inside, outside, strength]) => {
    const stronger = strength !== 1 && make("small", {}, ` ${scoreText(strength)}\u00d7 the strength`);
    return [
      make("span", {}, name, stronger),
      make("span", { className: "shares" },
        bar(inside, colour), make("b", {}, percent(inside)),
        bar(outside, "#8a94a3"), make("span", {}, percent(outside))),
    ];
  };
  const firstPrivate = circles.findIndex(([label]) => !label);
  const items = [
    ...words.map((word) => row(make("span", {}, `Any ${data.noun} named with `, make("q", {}, isolate(word[0]))), word)),
    ...circles.filter(([label], nth) => label || nth === firstPrivate)
      .map((circle) => row(traitName(circle[0]), circle)),
  ];
  return items.length > 0 && part("traits", "What sets it apart",
    `For each ${data.noun}: the share of this community who are in it, and in grey the share of everyone else.`,
    rows(items));
}

function corePart({ core, moreCore = 0, size }) {
  if (core.length === 0) return null;
  const units = data.byTies
    ? ["ties, by weight, inside it", (amount) => grouped(amount)]
    : data.strengths
      ? [`strength in ${data.noun}s with others here`, (amount) => grouped(amount)]
      : [`${data.noun}s in common with others here`, (amount) => counted(amount, data.noun)];
  if (size === core.length + moreCore && core.every(([, amount]) => amount === core[0][1])) {
    return part("core", "Core members", `Nobody stands out: all have the same ${units[0]}.`);
  }
  return part("core", "Core members", `Those with the most ${units[0]}.`,
    rows(core.map(([id, amount]) => [memberName(id), aside(units[1](amount))])),
    moreCore > 0 && note(`And ${grouped(moreCore)} more who are level with them.`));
}

function bridgesPart({ bridges }) {
  return bridges.length > 0 && part("bridges", "Bridges",
    "Members who also have a foot in another community.",
    rows(bridges.map(([id, number]) => [memberName(id), aside(communityLink(byNumber.get(number)))])));
}

function neighboursPart({ neighbours }) {
  const shared = data.byTies ? "ties" : `${data.noun}s`;
  if (neighbours.length === 0) {
    return part("neighbours", "Neighbours", `None: it shares few ${shared}, if any, with another community.`);
  }
  const row = ([number, reach]) =>
    [communityLink(byNumber.get(number)), bar(reach / neighbours[0][1], "#8a94a3")];
  return part("neighbours", "Neighbours",
    `The communities that it shares the most ${shared} with, closest first.`, rows(neighbours.map(row)));
}

function scoresPart({ scores, margins }) {
  const row = (score, nth) => [
    make("span", {}, score.name, note(scoreMeaning(score))),
    make("b", {}, scoreText(scores[nth], margins[nth])),
  ];
  const dash = scores.includes(null) && "A dash stands where a score is undefined.";
  return part("scores", "Scores", dash, rows(data.scores.map(row)));
}

function membersPart(community, chosen) {
  if (data.anonymous) return null;
  const ids = community.members
    .toSorted((one, other) => collator.compare(labels.get(one) ?? one, labels.get(other) ?? other));
  const status = make("span", { role: "status" });
  const copy = () => copyMembers(ids.map((id) => labels.get(id) ?? id)).then(
    () => { status.textContent = `Copied ${counted(ids.length, "member")}.`; },
    () => { status.textContent = "The browser refused to copy; save them instead."; });
  const list = make("ul", { className: "ids" });
  const item = (id) => make("li", {}, make(id === chosen ? "mark" : "span", {}, memberName(id)));
  const whole = ids.length === community.size;
  return part("roll", whole ? "All its members" : "Its members",
    !whole && `To keep the page small, it holds only ${grouped(ids.length)} of them.`,
    make("div", { className: "actions" },
      button("Copy", copy),
      button("Save CSV", () => saveMembers(community.address.slice(1), [community])), status),
    list, fillInBatches(list, ids, item, 50, 5000));
}

function chosenNote(community, chosen) {
  const place = community.members.indexOf(chosen);
  if (place < 0) return null;
  const firmness = community.firmness?.[place];
  return make("p", { id: "chosen" }, make("b", {}, memberName(chosen)),
    community === alone ? " is alone, in no community." : " is in this community.",
    firmness !== undefined && ` Confidence: ${firmness}, where 1 is the firmest.`);
}

function show(community, chosen) {
  const size = `${counted(community.size, "member")}, ${percent(community.size / data.everyone)} of everyone`;
  const unexplained = () =>
    note(community === alone ? "They are in no community." : "To keep the page small, it is not explained.");
  const views = community.explained
    ? [traitsPart, corePart, membersPart, bridgesPart, neighboursPart, scoresPart]
    : [unexplained, membersPart];
  const name = make("h2", { id: "panel-name", tabIndex: -1 }, swatch(community), isolate(community.name));
  panel.replaceChildren(make("div", {},
    make("header", {},
      make("div", {}, name, note(community === alone ? size : `Community ${community.number} \u00b7 ${size}`)),
      button("Close", () => panel.close())),
    chosenNote(community, chosen), views.map((view) => view(community, chosen))));
  document.title = `${community.name} \u2013 ${pageTitle}`;
  if (!panel.open) panel.showModal();
  panel.scrollTop = 0;
  name.focus();
}

/** The community and the member that the address names, if any. */
function addressed() {
  const [, kind, number, id] = location.hash.match(/^#(alone|community-(\d+))(?:\/(.*))?$/) ?? [];
  const community = kind === "alone" && alone.size > 0 ? alone : byNumber.get(Number(number));
  if (community === alone && number) return [alone, alone.members[alone.numbers.indexOf(Number(number))]];
  try {
    return [community, id && decodeURIComponent(id)];
  } catch {
    return [community];
  }
}

function followAddress() {
  const [community, chosen] = addressed();
  if (community) show(community, chosen);
  else panel.close();
}

panel.addEventListener("close", () => {
  if (panel.open) return;
  document.title = pageTitle;
  if (addressed()[0]) history.pushState(null, "", location.href.split("#")[0]);
});
// A click on the dialog itself is one on the page behind it, since its content fills it.
panel.addEventListener("click", ({ target }) => target === panel && panel.close());
addEventListener("hashchange", followAddress);
followAddress();
