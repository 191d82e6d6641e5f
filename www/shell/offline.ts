import { download } from "../views/download";

/** Saves the page as it was served: without what starting up has added to it. */
export function downloadForOffline(): void {
  const page = document.documentElement.cloneNode(true) as HTMLElement;
  page.querySelector("#app")?.replaceChildren();
  for (const added of page.querySelectorAll("body > iframe, head > style")) added.remove();
  const html = `<!doctype html>\n<html lang="en">${page.innerHTML}</html>`;
  download("riprova.html", new Blob([html], { type: "text/html" }));
}
