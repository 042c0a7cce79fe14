"""Bytes to text. Short files are the hard case for a guesser."""

from contextlib import suppress

import pytest

from redwinter.engine.loading.text import decode_text
from redwinter.resources import SCENARIOS

WORDS = [
    "a", "ä", "Yö", "Pää", "ÄÖäö", "Jäällä", "Tolvajärvi", "HYÖKKÄYS", "Lutikkamökki – “yö”", "Välisaari 5 €",
    "½ café ×2", "«Толваярви»", "托尔瓦", "שלום", "معركة", "😀",
]  # fmt: skip
FORMS = [
    'extends = "17.2"\ntitle = "%s"',
    'title="%s"\nextends="17.2"',
    '# %s\nextends = "17.2"',
    '# coding: cp1252\ntitle = "%s"',
    "#" * 60 + '\nextends = "17.2"\ntitle = "%s"',
    '{"name": "%s", "events": [[1, 2]]}',
]
LONG = (SCENARIOS / "17.1-campaign.toml").read_text("utf-8")


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_short_and_long_files_read_as_they_were_written(encoding):
    texts = [form % word for form in FORMS for word in WORDS] + [LONG, "# plain\n" * 2000 + "# ä"]
    for text in texts:
        for end in ("", "\n"):  # an even number of bytes could be UTF-16
            with suppress(UnicodeEncodeError):
                assert decode_text((text + end).encode(encoding)) == text + end


@pytest.mark.parametrize("encoding", ["utf-16-be", "utf-32-be"])
def test_a_big_endian_mark_is_read(encoding):
    assert decode_text(f"\ufeff{LONG}".encode(encoding)) == LONG
