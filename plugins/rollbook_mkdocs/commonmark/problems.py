"""Tells the author what is wrong with their Markdown, without flooding the terminal."""

import logging
from collections import defaultdict

from mkdocs.config.defaults import MkDocsConfig

from rollbook_site.model.findings import Problem

log = logging.getLogger("mkdocs.plugins.rollbook")
MOST_SHOWN = 10


def log_problems(problems: list[Problem], config: MkDocsConfig) -> None:
    """A dead link is named once however often it is written. MkDocs' `validation` settings give its level."""
    levels = {"dead-link": config.validation.links.not_found, "dead-anchor": config.validation.links.anchors}
    kinds: defaultdict[str, defaultdict[str, list[Problem]]] = defaultdict(lambda: defaultdict(list))
    for problem in problems:
        if problem.kind in levels:
            kinds[problem.kind][problem.message].append(problem)
        else:
            log.warning("%s", problem)
    for kind, groups in kinds.items():
        commonest = sorted(groups.values(), key=len, reverse=True)
        for first, *others in commonest[:MOST_SHOWN]:
            log.log(levels[kind], "%s%s", first, f" ({len(others) + 1} links)" if others else "")
        if rest := commonest[MOST_SHOWN:]:
            count, pages = sum(map(len, rest)), len({problem.file for group in rest for problem in group})
            log.log(levels[kind], "%s: %d more, in %d of the pages. `rollbook check` lists them.", kind, count, pages)
