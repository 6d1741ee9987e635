// A file that is used several times is in the page once. This gives it to the other uses.
for (const use of document.querySelectorAll("[data-same-file]")) {
  const holder = document.querySelector(`[data-file="${Number(use.getAttribute("data-same-file"))}"]`);
  const address = holder?.getAttribute("src") ?? holder?.getAttribute("href") ?? "";
  use.setAttribute(use.localName === "a" ? "href" : "src", address);
  if (use.parentElement instanceof HTMLMediaElement) use.parentElement.load();
}
