"""What the page sends. Ids are text there, since JavaScript's numbers cannot hold them."""

from pydantic import Base64Bytes, BaseModel, Field

from bot.local.protocol.limits import NamedFile


class PageFile(BaseModel):
    """A file that was chosen in the browser."""

    name: str = Field(min_length=1, max_length=255)
    data: Base64Bytes

    def named(self) -> NamedFile:
        """The file as the simulator takes it."""
        return self.name, self.data


class PageRequest(BaseModel):
    """Who asks, and in which channel. With none, it is the one that the page opens on."""

    person: str = "ana"
    channel: int | None = None


class ViewRequest(PageRequest):
    """The newest `count` messages, unless the table is still at `version`."""

    count: int = Field(default=50, ge=1)
    version: int | None = None


class TextRequest(PageRequest):
    """What is in the message box, and the file attached to it."""

    text: str = Field(max_length=100_000)
    file: PageFile | None = None


class ControlRequest(PageRequest):
    """A press of a button, or a choice of `values` in a menu."""

    message: int
    control: str
    values: list[str] = []


class FormRequest(PageRequest):
    """A filled form, with its fields by custom id."""

    form: int
    values: dict[str, list[str]] = {}
    files: dict[str, list[PageFile]] = {}


class SampleRequest(PageRequest):
    """A move to a sample fight."""

    name: str


class FileRequest(PageRequest):
    """A file on a message."""

    message: int
    file: str
