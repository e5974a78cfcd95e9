import { readSharedLink, sharedFragment } from "../generator/links.js";

/** Stands on the first page of a split file, and sends an address of the whole file on to the part that it means. */
export class MovedElement extends HTMLElement {
  #follow = () => {
    const address = this.#newAddress();
    if (address) location.replace(address);
  };

  connectedCallback() {
    if (this.closest(".rb-borrowed")) return;
    addEventListener("hashchange", this.#follow);
    this.#follow();
  }

  disconnectedCallback() {
    removeEventListener("hashchange", this.#follow);
  }

  #newAddress() {
    if (!location.hash) return undefined;
    const links = [...this.querySelectorAll("a")];
    const shared = readSharedLink();
    if (!shared)
      return links.find((link) => [link.hash, new URL(`#${link.id}`, link.href).hash].includes(location.hash))?.href;
    const link = links.find(({ dataset }) => dataset.was === shared.name);
    return link && link.href + sharedFragment(link.dataset.is ?? "", shared.state);
  }
}
