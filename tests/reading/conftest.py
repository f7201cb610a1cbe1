import pytest

from roomwright.errors import BadInput
from roomwright.formats.reading import read_rooms


@pytest.fixture
def file(tmp_path):
    """Write a file in an empty folder and give its path."""

    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


@pytest.fixture
def rooms(file):
    """The rooms of a file with this content. `legend` is a built-in's name or a file's text."""

    def read(content, legend=None, name="room.txt", **options):
        if legend and "=" in legend:
            legend = file("mine.toml", legend)
        [(_, result)] = read_rooms([file(name, content)], legend, **options)
        if isinstance(result, Exception):
            raise result
        return result

    return read


@pytest.fixture
def refusal(rooms):
    """Why a file is refused. The message must start with the file at fault."""

    def message(*arguments, at_fault="room.txt", **options):
        with pytest.raises(BadInput) as caught:
            rooms(*arguments, **options)
        path, _, problem = str(caught.value).partition(": ")
        assert path.endswith(at_fault)
        return problem

    return message
