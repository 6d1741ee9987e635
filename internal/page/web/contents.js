// The contents stand open at the side of a wide page, and fold on a narrow one.
// They mark the section being read.
const details = /** @type {HTMLDetailsElement} */ (document.querySelector(".side details"));
const wide = matchMedia("(min-width: 62rem)");
const fit = () => (details.open = wide.matches);
fit();
wide.addEventListener("change", fit);
details.addEventListener("click", (event) => event.target instanceof Element && event.target.closest("a") && fit());

addEventListener("DOMContentLoaded", () => {
  const links = [.../** @type {NodeListOf<HTMLAnchorElement>} */ (details.querySelectorAll(".contents a"))];
  const headings = links.map((link) => document.getElementById(decodeURIComponent(link.hash.slice(1))));
  const mark = () => {
    const line = innerHeight / 3;
    const current = headings.findLastIndex((heading) => heading && heading.getBoundingClientRect().top < line);
    links.forEach((link, i) => (link.ariaCurrent = i === current ? "location" : null));
  };
  mark();
  addEventListener("scroll", mark, { passive: true });
});
