"""Builds a book in this process, with the Markdown and navigation plugins and no runtime."""

import io

import yaml
from lxml.html import document_fromstring
from mkdocs.commands.build import build
from mkdocs.config import load_config

from rollbook_mkdocs.folder import folder_config


def build_with(config, output, **overrides):
    build(load_config(io.StringIO(yaml.safe_dump(config | overrides, sort_keys=False)), site_dir=str(output)))
    return output


def build_folder(source, **overrides):
    return build_with(folder_config(source), source.with_name("site"), **overrides)


def page(site, address=""):
    file = site / address
    return document_fromstring((file / "index.html" if file.is_dir() else file).read_text(encoding="utf-8"))


def texts(root, selector):
    return [" ".join(element.text_content().split()) for element in root.cssselect(selector)]
