"""Making any text harmless in a post."""

import re

# phpBB and MyBB have no way to escape a bracket, and a no-parse tag ends at a name that holds its
# closing tag. Look-alikes work everywhere.
_LOOK_ALIKES = str.maketrans("[]<>@", "［］＜＞＠")
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
# Where a zero-width space stops a forum from making something of bare text.
_LIVE = re.compile(
    r"""
      :(?=//|[\w+-]+:)        # a link's scheme, or an emoji's name
    | www(?=\.)               # Markdown links `www.` whatever follows the dot
    | (?<=\w)\.(?=[^\W\d]{2}) # a bare domain
    | (?<![a-z0-9])[ur](?=/)  # Reddit's mention of a user or a community
    | &(?=\#|\w+;)            # an HTML entity
    """,
    re.VERBOSE | re.IGNORECASE,
)
_MARKDOWN = re.compile(r"[\\*_~`|^#]|^[-+]")
_NUMBERED = re.compile(r"^(\d+)([.)])(?= |$)")


def defuse(text: str) -> str:
    """One line, with no tag, link or mention."""
    line = _CONTROLS.sub("", " ".join(text.split())).strip().translate(_LOOK_ALIKES)
    return _LIVE.sub("\\g<0>\u200b", line)


def defuse_markdown(text: str) -> str:
    return _NUMBERED.sub(r"\1\\\2", _MARKDOWN.sub(r"\\\g<0>", defuse(text)))
