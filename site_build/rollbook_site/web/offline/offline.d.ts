/** The list of a site's files as the build writes it now. A reader's stored list may be from an older build. */
type SiteEdition = Edition & {
  /** For a file that a host may change harmlessly, what it is still known by. */
  marks?: Record<string, string>;
  /** The address that each old file leads to. */
  redirects?: Record<string, string>;
  notFound?: string;
  /** In a stored list, the files that the host would not give. */
  refused?: string[];
};

/** A table that Python holds, and the edition whose widgets may rely on it. */
type HeldTable = { json: string; edition: string | undefined };
