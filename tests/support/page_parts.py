"""The parts of a page of HTML, found by CSS selectors.

Selectors also find what lies in a template, but only the rest of the page has text.
"""

from functools import cache

from cssselect import HTMLTranslator
from lxml import etree, html

_TEXTS = etree.XPath(".//text()[not(ancestor::script | ancestor::style | ancestor::template)]")


def parsed(text):
    return Part(html.document_fromstring(text or "<html>"))


class Part:
    def __init__(self, element):
        self.element, self.get = element, element.get

    def __getitem__(self, attribute):
        return self.element.attrib[attribute]

    def __str__(self):
        return html.tostring(self.element, encoding="unicode", with_tail=False)

    @property
    def pieces(self):
        """Each run of text between two tags."""
        return _TEXTS(self.element)

    @property
    def text(self):
        return " ".join("".join(self.pieces).split())

    def select(self, selector):
        return [*map(Part, _finder(selector)(self.element))]

    def first(self, selector):
        return self.select(selector)[0]


@cache
def _finder(selector):
    return etree.XPath(HTMLTranslator().css_to_xpath(selector, prefix="descendant::"))
