// The table of every community, which sorts by name, by size and by a chosen score.

function addTable(section) {
  const firstRows = 12;
  let score = 0;
  const orders = {
    name: (one, other) => collator.compare(one.name, other.name),
    size: (one, other) => one.size - other.size,
    score: (one, other) => one.scores[score] - other.scores[score],
  };
  let sorted = { by: "size", sign: -1 };
  // A circle that holds a few members of a large community says nothing at a glance.
  const telling = ({ circles }) => circles.filter(([label, inside]) => label && inside >= 0.2).slice(0, 3);
  const largest = communities.slice(0, firstRows);
  const hasTraits = 3 * largest.filter((each) => telling(each).length > 0).length >= largest.length;
  const body = make("tbody", {});
  const footer = make("div", {});
  const meaning = make("span", {});

  const traitsOf = (community) => telling(community).map(([label, inside]) =>
    make("span", { className: "chip", title: label },
      isolate(label.replace(/^.{12,}\.\w+:(\d+)$/, "line $1").replace(/^\d+$/, `${data.noun} $&`)), make("small", {}, percent(inside))));
  const coreOf = ({ core, moreCore }) => [
    ...core.slice(0, 3).flatMap(([id], nth) => [nth > 0 && ", ", memberName(id)]),
    moreCore > 0 && make("small", {}, " and others alike"),
  ];
  const row = (community) => make("tr", { onclick: ({ target }) => openRow(target, community) },
    make("th", { scope: "row" }, communityLink(community), make("small", {}, ` no.\u00a0${community.number}`)),
    make("td", { className: "size" },
      grouped(community.size), bar(community.size / communities[0].size, community.colour)),
    hasTraits && make("td", { className: "traits" }, traitsOf(community)),
    !data.anonymous && make("td", { className: "core" }, coreOf(community)),
    make("td", { className: "score", "data-label": data.scores[score].name },
      scoreText(community.scores[score], community.margins[score])));
  const openRow = (target, { address }) => {
    if (!target.closest("a") && getSelection().isCollapsed) location.hash = address;
  };

  const sortable = (by, text, firstSign) => {
    const sort = () => {
      sorted = { by, sign: sorted.by === by ? -sorted.sign : firstSign() };
      fill();
    };
    return make("th", { scope: "col", className: by }, button(text, sort));
  };
  const bestFirst = () => (data.scores[score].higherIsBetter ? -1 : 1);
  const headings = {
    name: sortable("name", "Community", () => 1),
    size: sortable("size", "Members", () => -1),
    score: sortable("score", "", bestFirst),
  };

  function fill() {
    // A score that is undefined comes last in either order.
    const lacks = ({ scores }) => sorted.by === "score" && typeof scores[score] !== "number";
    const compare = (one, other) => lacks(one) - lacks(other) || sorted.sign * orders[sorted.by](one, other);
    footer.replaceChildren(fillInBatches(body, communities.toSorted(compare), row, firstRows, 500));
    for (const heading of Object.values(headings)) heading.removeAttribute("aria-sort");
    headings[sorted.by].setAttribute("aria-sort", sorted.sign > 0 ? "ascending" : "descending");
    headings.score.firstChild.textContent = data.scores[score].name;
    meaning.textContent = scoreMeaning(data.scores[score]);
  }

  const choose = ({ target }) => {
    score = target.selectedIndex;
    if (sorted.by === "score") sorted.sign = bestFirst();
    fill();
  };
  const choice = make("select", { onchange: choose }, data.scores.map(({ name }) => make("option", {}, name)));
  const plain = (text) => make("th", { scope: "col", className: "plain" }, text);
  const head = make("tr", {}, headings.name, headings.size,
    hasTraits && plain(`Typical ${data.noun}s`),
    !data.anonymous && plain("Core members"), headings.score);
  section.append(
    make("p", { className: "note choice" }, make("label", {}, "Score ", choice), meaning),
    make("table", {}, make("thead", {}, head), body),
    hasTraits ? note(`Beside each ${data.noun} is the share of the community who are in it.`) : "", footer);
  fill();
}

{
  const section = document.getElementById("communities");
  if (communities.length > 0) addTable(section);
  const everyone = [...communities, alone];
  const saveAll = data.listed === data.everyone ? "Save everyone as CSV" : "Save those listed as CSV";
  section.append(make("div", { className: "actions" },
    !data.anonymous && button(saveAll, () => saveMembers("communities", everyone)),
    alone.size > 0 && make("a", { href: alone.address }, `${counted(alone.size, "member")} alone`)));
}
