import { download } from "../views/download";

/** Saves the page as it was served. Its script and styles are inline, so the head is all of it. */
export function downloadForOffline(): void {
  const html = `<!doctype html>\n<html lang="en">${served}<body><div id="app"></div></body></html>`;
  download("riprova.html", new Blob([html], { type: "text/html" }));
}

const served = document.head.outerHTML;
