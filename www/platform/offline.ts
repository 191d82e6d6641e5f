import { download } from "./download";

/** Saves the page as it was served: without what starting up has added to it. */
export function downloadForOffline(): void {
  const page = document.documentElement.cloneNode(true) as HTMLElement;
  page.querySelector("#app")?.replaceChildren();
  page.querySelector("body > iframe")?.remove();
  const html = `<!doctype html>\n<html lang="${page.lang}">${page.innerHTML}</html>`;
  download("riprova.html", new Blob([html], { type: "text/html" }));
}
