// A page on disk cannot fetch another, so a card opens it in a hidden frame. There it hands itself over and stops.
if (location.protocol === "file:" && window.name === "rollbook-card") {
  parent.postMessage({ url: location.href, html: document.documentElement.outerHTML }, "*");
  window.stop();
}
