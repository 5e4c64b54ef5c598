// Finding a member or a community by any part of the name, as it would be typed on any keyboard.

/** Letters that Unicode does not take apart into a plain letter and a mark. */
const plainLetters = {
  ø: "o", ł: "l", đ: "d", ð: "d", þ: "th", ß: "ss", æ: "ae", œ: "oe", ı: "i", ħ: "h", ŧ: "t", ŋ: "n", ς: "σ",
};
const fold = (text) => text.replace(/['`´‘’ʻʼ′]/g, "").normalize("NFKD").toLowerCase()
  .replace(/[\p{M}\p{Cf}]/gu, "")
  .replace(/[\p{Pd}\s]+/gu, " ")
  .replace(/[^ -~]/g, (letter) => plainLetters[letter] ?? letter);

{
  const box = document.getElementById("search");
  const query = document.getElementById("query");
  const matches = document.getElementById("matches");
  let entries;

  const listEntries = () => [
    ...communities.map((community) => ({ key: fold(community.name), community })),
    ...[...communities, alone].flatMap((community) =>
      community.members.map((id) =>
        ({ key: fold(labels.has(id) ? `${labels.get(id)} ${id}` : id), community, id }))),
  ];

  const render = ({ community, id }) => make("li", {}, id === undefined
    ? make("a", { href: community.address },
      make("b", { className: "name" }, swatch(community), isolate(community.name)),
      aside(counted(community.size, "member")))
    : make("a", { href: memberAddress(community, id) },
      make("b", {}, memberName(id)),
      aside(make("span", { className: "name" }, swatch(community), isolate(community.name)))));

  /** The very text first, then those that start with it, then the rest; in each, the shortest. */
  function find(typed) {
    const wanted = fold(typed);
    const tier = ({ key, id }) => (id === typed ? 0 : key.startsWith(wanted) ? 1 : 2);
    entries ??= listEntries();
    return entries.filter(({ key, id }) => (wanted ? key.includes(wanted) : id?.includes(typed)))
      .sort((one, other) => tier(one) - tier(other) || one.key.length - other.key.length);
  }

  function update() {
    const typed = query.value.trim();
    matches.hidden = !typed;
    if (!typed) return;
    const found = find(typed);
    const list = make("ul", {});
    const partial = !data.anonymous && data.listed < data.everyone;
    matches.replaceChildren(make("div", {},
      make("p", { className: "note", role: "status" },
        found.length === 0 ? "Nothing matches." : `${grouped(found.length)} found.`,
        partial && ` The page holds only ${grouped(data.listed)} of the members.`),
      list, fillInBatches(list, found, render, 30, 500)));
    matches.scrollTop = 0;
  }

  function onKey(event) {
    const stops = [query, ...matches.querySelectorAll("a, p:not([hidden]) > button")];
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) {
      stops[stops.indexOf(event.target) + step]?.focus();
    } else if (event.key === "Enter" && event.target === query && !matches.hidden) {
      stops[1]?.click();
    } else if (event.key === "Escape") {
      query.focus();
      matches.hidden = true;
    } else {
      return;
    }
    event.preventDefault();
  }

  query.addEventListener("input", update);
  query.addEventListener("focus", () => { matches.hidden = !query.value.trim(); });
  box.addEventListener("keydown", onKey);
  // The matches outlast a visit to the panel, so that the next one can be tried.
  for (const type of ["click", "focusin"]) {
    document.addEventListener(type, (event) => {
      if (![box, panel].some((part) => event.composedPath().includes(part))) matches.hidden = true;
    });
  }
}
