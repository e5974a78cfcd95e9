// A shared result travels in the address's fragment, which no server sees.
import { siteUrl } from "../core/site.js";
import { translate } from "../ui/labels.js";

const SHARED_KEY = "generated";

/** @param {Element} generator */
function sharedName(generator) {
  const id = generator.getAttribute("data-id") ?? "";
  return id.slice(id.lastIndexOf("#") + 1);
}

/**
 * A copy in the tray links to the page that it came from.
 * @param {Element} generator
 * @param {string} state
 */
export function linkToGenerated(generator, state) {
  const home = generator.closest(".rb-borrowed")?.getAttribute("data-url");
  const page = typeof home === "string" ? siteUrl(`./${home}`) : location.href;
  return new URL(sharedFragment(sharedName(generator), state), page).href;
}

/**
 * @param {string} name The generator's, on its page.
 * @param {string} state
 */
export function sharedFragment(name, state) {
  return `#${SHARED_KEY}=${encodeURIComponent(name)}/${state}`;
}

/**
 * What the address asks for, if anything. Its generator may have been retitled, so any on the page could be the one.
 * The one that it names comes first.
 */
export function readSharedLink() {
  const link = new URLSearchParams(location.hash.slice(1)).get(SHARED_KEY);
  if (link === null) return undefined;
  const [name, state = ""] = link.split("/");
  const all = [...document.querySelectorAll("rb-generator:not(.rb-borrowed *)")];
  const named = all.find((generator) => sharedName(generator) === name);
  return { name, state, isNamed: Boolean(named), generators: [...new Set(named ? [named, ...all] : all)] };
}

/**
 * Tries a link on each generator. If none gives its result, it throws the reason of the one that the link names.
 * @template Candidate
 * @param {Candidate[]} generators
 * @param {boolean} isNamed
 * @param {(generator: Candidate) => Promise<GeneratedJson | undefined>} reopen
 * @returns {Promise<[Candidate, GeneratedJson]>}
 */
export async function firstToReopen(generators, isNamed, reopen) {
  let fault;
  for (const generator of generators) {
    try {
      const result = await reopen(generator);
      if (result) return [generator, result];
    } catch (error) {
      if (generator === generators[0]) fault = error;
    }
  }
  if (!isNamed) throw new Error(translate("This link is damaged, or its generator is no longer here."));
  throw fault ?? new Error(translate("The tables have changed since this link was made, so its result is gone."));
}

/**
 * Once the reader has changed a shared result, its link would undo that at the next reload or Back.
 * @param {string} fragment
 */
export function leaveSharedLink(fragment) {
  if (fragment && location.hash === fragment)
    history.replaceState(history.state, "", location.pathname + location.search);
}
