"use strict";
{
  const table = document.querySelector("#communities table");
  const body = table.tBodies[0];
  const more = document.getElementById("more");
  let limit = 20;

  const fold = () => {
    [...body.rows].forEach((row, place) => { row.hidden = place >= limit; });
    more.hidden = body.rows.length <= limit;
    more.firstChild.textContent = `Showing ${limit} of ${body.rows.length} rows.`;
  };
  const unfold = () => { limit = Infinity; fold(); };

  // A score that is undefined comes last in either order.
  const sortBy = (heading) => {
    const falling = heading.getAttribute("aria-sort") === "ascending";
    for (const other of heading.parentNode.cells) other.removeAttribute("aria-sort");
    heading.setAttribute("aria-sort", falling ? "descending" : "ascending");
    const key = (row) => {
      const value = row.cells[heading.cellIndex].dataset.value;
      return value === "" ? Number.MAX_VALUE : falling ? -value : +value;
    };
    body.append(...[...body.rows].sort((one, other) => key(one) - key(other)));
    fold();
  };

  for (const button of table.tHead.querySelectorAll("button")) {
    button.addEventListener("click", () => sortBy(button.parentNode));
  }
  table.tHead.rows[0].cells[0].setAttribute("aria-sort", "ascending");
  more.lastChild.addEventListener("click", unfold);
  fold();

  const members = JSON.parse(document.getElementById("members").textContent);
  const query = document.getElementById("query");
  const mostMatches = 10;
  const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
  let keys;

  const make = (tag, ...content) => {
    const node = document.createElement(tag);
    node.append(...content);
    return node;
  };
  const describe = ([id, number, size, firmness]) => {
    const link = make("a", `community ${number}`);
    if (document.getElementById(`community-${number}`)) {
      link.href = `#community-${number}`;
      link.addEventListener("click", unfold);
    }
    const company = size === 1 ? ", alone" : `, one of ${size.toLocaleString("en")} members`;
    const firmly = firmness === undefined ? "" : `, with a firmness of ${firmness}`;
    return make("li", make("b", make("bdi", id)), " is in ", link, `${company}${firmly}.`);
  };
  const matchesOf = (wanted) => {
    keys ??= members.map(([id]) => plain(id));
    const found = [
      ...members.filter((_, index) => keys[index] === wanted),
      ...members.filter((_, index) => keys[index] !== wanted && keys[index].includes(wanted)),
    ];
    if (found.length === 0) return [make("li", "No member matches.")];
    const items = found.slice(0, mostMatches).map(describe);
    const rest = found.length - items.length;
    return rest > 0 ? [...items, make("li", `And ${rest.toLocaleString("en")} more.`)] : items;
  };
  query.addEventListener("input", () => {
    const wanted = plain(query.value.trim());
    document.getElementById("matches").replaceChildren(...(wanted ? matchesOf(wanted) : []));
  });
}
