"""What the user can say about documents' files."""

from msgspec import Struct


class ReadOptions(Struct, frozen=True, kw_only=True):
    """Whatever is None is detected.

    `text_field` may join several names with commas. An `id_field` of "#" numbers the records.
    `day_first` settles dates such as 01/02/2024. `skip_bad` lists what is unreadable and goes on.
    """

    encoding: str | None = None
    id_field: str | None = None
    text_field: str | None = None
    title_field: str | None = None
    date_field: str | None = None
    day_first: bool | None = None
    skip_bad: bool = False
