import re


def squeezed(html):
    """Without the line breaks that the templates' formatter puts in, to match a page's words."""
    return re.sub(r"(?<=>) | (?=</)", "", " ".join(html.split()))
