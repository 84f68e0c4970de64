"use strict";
const PAGE = 40;
const TAGS = ["span", "mark", "b"];
const quotes = JSON.parse(document.getElementById("quote-data").textContent).map(
  ([topic, polarity, opinions, group, period, row, date, rating, segments]) => ({
    topic, polarity, opinions, group, period, row, date, rating, segments,
    text: segments.map(([text]) => text).join("").toLowerCase(),
  }));
const form = document.getElementById("filters");
const list = document.getElementById("quotes");
const more = document.getElementById("more");
// What a number asked for that the form has no field for, and how many mentions it stands for.
let clicked = {};
let matches = [];

function element(tag, text) {
  return Object.assign(document.createElement(tag), {textContent: text});
}

function quoteElement(quote) {
  const block = Object.assign(document.createElement("blockquote"), {className: quote.polarity});
  const rating = quote.rating === null ? null : `rated ${quote.rating}`;
  const facts = [quote.topic, quote.polarity, quote.group, quote.date, rating, `row ${quote.row}`];
  block.append(...quote.segments.map(([text, kind]) => element(TAGS[kind], text)));
  block.append(element("small", facts.filter(Boolean).join(" · ")));
  return block;
}

function showMore() {
  const shown = list.children.length;
  list.append(...matches.slice(shown, shown + PAGE).map(quoteElement));
  more.hidden = list.children.length === matches.length;
}

function filterQuotes() {
  const {search, polarity, ...exact} = Object.fromEntries(new FormData(form));
  const wanted = Object.entries(exact).filter(([, value]) => value);
  const words = search.toLowerCase().split(/\s+/);
  const signOf = quote => ["positive", "negative"].includes(quote.polarity) ? quote.polarity : "neutral";
  matches = quotes.filter(quote =>
    wanted.every(([name, value]) => quote[name] === value)
    && (!polarity || signOf(quote) === polarity)
    && (!clicked.opinion || quote.opinions.includes(clicked.opinion))
    && (!clicked.rated || quote.rating !== null)
    && words.every(word => quote.text.includes(word)));
  const sample = clicked.total > matches.length ? `, a sample of ${clicked.total.toLocaleString("en")} mentions` : "";
  const opinion = clicked.opinion ? ` with “${clicked.opinion}”` : "";
  const count = `${matches.length.toLocaleString("en")} ${matches.length === 1 ? "quote" : "quotes"}`;
  document.getElementById("count").textContent = count + opinion + sample;
  list.replaceChildren();
  showMore();
}

function showQuotesOf(button) {
  clicked = JSON.parse(button.dataset.show);
  for (const field of form.elements) field.value = clicked[field.name] ?? "";
  filterQuotes();
  document.querySelector("aside").scrollTop = 0;
  form.scrollIntoView({block: "nearest"});
}

const topicRows = document.querySelector("#topics tbody");

function sortTopics(button) {
  const key = button.dataset.sort;
  const direction = button.dataset.direction = -(button.dataset.direction ?? 1);
  topicRows.append(...[...topicRows.rows].sort((a, b) => direction * (a.dataset[key] - b.dataset[key])));
}

document.addEventListener("click", ({target}) => {
  const button = target.closest("button");
  if (button?.dataset.show) showQuotesOf(button);
  if (button?.dataset.sort) sortTopics(button);
});
document.getElementById("topic-search")?.addEventListener("input", ({target}) => {
  for (const row of topicRows.rows) row.hidden = !row.dataset.terms.includes(target.value.trim().toLowerCase());
});
form.addEventListener("input", () => { clicked = {}; filterQuotes(); });
form.addEventListener("submit", event => event.preventDefault());
more.addEventListener("click", showMore);
filterQuotes();
