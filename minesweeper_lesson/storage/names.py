"""The ways in which one name gets written."""

import re
import unicodedata
from functools import lru_cache

from .text import unaccented

# Scripts that need no space between the parts of a name: Thai, Chinese, Korean and their neighbors.
UNSPACED = re.compile("[\u0e00-\u11ff\u1780-\u17ff\u2e80-\ud7ff\uf900-\ufaff\uff66-\uff9f]")
_SPELLED_OUT = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe", "å": "aa", "đ": "dj"})


def plain(text: str) -> str:
    """In lower case, with no accents."""
    return unaccented(text.casefold())


def spelled_out(name: str) -> str:
    """Müller may have typed Mueller."""
    return name.casefold().translate(_SPELLED_OUT)


@lru_cache(maxsize=16_384)
def words(text: str) -> tuple[str, ...]:
    """For finding a name in other text: "Zoë_ONeil2.py" gives zoe, o, neil, 2 and py."""
    text = "".join(c for c in unaccented(text) if not unicodedata.combining(c))
    text = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", " ", text)
    return tuple(re.findall(r"\d+|[^\W\d_]+", text.casefold()))
