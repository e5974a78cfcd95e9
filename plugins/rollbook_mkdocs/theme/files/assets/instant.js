// Takes the reader to the right page and place when they follow a link or go Back. Material changes page in place only
// for addresses in sitemap.xml, which a bare folder and an offline copy lack. So this follows every link itself, the
// same way for every book, and has Material only fetch and show the page, through its `location$`.
(() => {
  /** @typedef {{ next(url: URL): void, subscribe(listener: () => void): void }} Subject */
  const material = /** @type {{ location$?: Subject, document$?: Subject }} */ (/** @type {unknown} */ (window));
  const script = /** @type {HTMLScriptElement} */ (document.currentScript);
  const root = new URL("..", script.src).href;
  const changesInPlace = script.hasAttribute("data-in-place") && location.protocol !== "file:";
  const firstPage = location.pathname;
  let hasMoved = false;
  /** @type {{y?: number} | null} Where the page on its way was left, if the reader has been there. */
  let leftAt = null;

  // For styles that differ by page. Material replaces the head's tags, but not the root's attributes.
  const namePage = () => {
    document.documentElement.dataset.page =
      document.querySelector("meta[name=book-page]")?.getAttribute("content") ?? "";
  };
  namePage();

  const goToTop = (/** @type {HTMLAnchorElement} */ link) => {
    if (link.href !== location.href) history.pushState(null, "", link.href);
    for (const open of document.querySelectorAll("[data-md-toggle]:checked")) /** @type {HTMLElement} */ (open).click();
    scrollTo(0, 0);
  };

  /**
   * @param {MouseEvent} event
   * @param {HTMLAnchorElement} link
   */
  const follow = (event, link) => {
    const isPlain = !(event.defaultPrevented || event.metaKey || event.ctrlKey || event.shiftKey || event.altKey);
    if (!isPlain || !link.href.startsWith(root) || link.matches("[download], .rb-dead")) return;
    history.replaceState({ x: scrollX, y: scrollY }, "");
    if (link.pathname === location.pathname) {
      if (link.hash || link.search !== location.search) return;
      event.preventDefault();
      goToTop(link);
    } else if (changesInPlace && material.location$ && /(\/|\.html)$/.test(link.pathname)) {
      event.preventDefault();
      history.pushState(null, "", link.href);
      material.location$.next(new URL(link.href));
    }
  };

  // Material listens on the body, and leaves alone a link that has a target. So a link has one while its click passes.
  /** @type {WeakSet<Element>} */
  const claimed = new WeakSet();
  const linkOf = (/** @type {Event} */ event) => event.composedPath().find((node) => node instanceof HTMLAnchorElement);
  const claim = (/** @type {Event} */ event) => {
    const link = linkOf(event);
    if (!link || link.target) return;
    link.target = "_self";
    claimed.add(link);
  };
  addEventListener("click", claim, { capture: true });
  addEventListener("click", (event) => {
    const link = linkOf(event);
    if (!link || !claimed.delete(link)) return;
    link.removeAttribute("target");
    follow(event, link);
  });
  if (!changesInPlace) return;

  // Material would fetch the first page again at a jump to one of its headings, and lose the rolls on it.
  addEventListener("popstate", (event) => {
    // Back may only have closed a card.
    const isForCard = !dispatchEvent(new Event("rollbook:popstate", { cancelable: true }));
    if (isForCard || (!hasMoved && location.pathname === firstPage)) event.stopImmediatePropagation();
  });

  // Material takes any scroll while a page loads for a place in that page, and goes there.
  const scrollToPlace = () => {
    if (leftAt || !location.hash) scrollTo(0, leftAt?.y ?? 0);
    else {
      history.scrollRestoration = "auto";
      location.replace(location.href);
      history.scrollRestoration = "manual";
    }
  };

  addEventListener("DOMContentLoaded", () => {
    let shown = document.querySelector(".md-container");
    material.location$?.subscribe(() => {
      hasMoved = true;
      leftAt = history.state;
    });
    material.document$?.subscribe(() => {
      if (!hasMoved) return;
      // What came was no page of the book, but a redirect or a file of the author's own.
      if (shown?.isConnected) return location.reload();
      namePage();
      // Material never lets go of a page's sidebars and headings. Cut loose, they no longer hold the whole page.
      for (const held of shown?.querySelectorAll("[data-md-component], [id], .md-sidebar *") ?? []) held.remove();
      shown = document.querySelector(".md-container");
      scrollToPlace();
    });
  });
})();
