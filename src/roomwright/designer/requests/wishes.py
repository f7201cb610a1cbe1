"""Helping to say what is wanted: a size for a description, and a plan in its two forms."""

from roomwright.designer.models import Planning, Sizing, Worded
from roomwright.designer.sizing import with_size
from roomwright.designer.studio import Studio


def size_words(studio: Studio, asked: Sizing) -> Worded:
    """The same words, asking for a size from the settings in place of any that they ask for."""
    _, theme, kinds = studio.vocabulary(asked.words, asked.theme)
    return Worded(words=with_size(asked.words, asked.size, theme, kinds))


def convert_plan(studio: Studio, asked: Planning) -> Planning:
    """A plan's rooms and links from its text, or its text from those. Growing it judges it."""
    from roomwright.designer.charts import chart_of, text_of

    text = asked.text if asked.chart is None else text_of(asked.chart)
    return Planning(text=text, chart=chart_of(text))
