"""Obsidian's `%%comments%%`. They are cut from the source, so no later step can publish one."""

from rollbook_site.markdown.scanning import Edit, Prose, Report, Source, removal, unreported

# But not the die `d%%`, nor a lone `100%%`.
_OPENING = r"(?<!\b[dD])(?<!\d[dD])(?<!\d)%%|(?<=\d)%%(?=.*?%%)"


def remove_comments(source: Source, report: Report = unreported) -> Source:
    text = source.text
    if "%%" not in text:
        return source
    edits = []
    prose = Prose(source, _OPENING)
    for opening in prose:
        close = text.find("%%", opening.end())
        if close >= 0:
            edits.append(removal(text, opening.start(), close + 2))
        else:
            report(prose.line_of(opening), "This comment hides the rest of the page. Close it with %%.")
            edits.append(Edit(opening.start(), len(text)))
        prose.position = edits[-1].end
    return source.edited(edits)
