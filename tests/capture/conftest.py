import io

import pytest

from life_tui.capture.intake import capture
from life_tui.settings.schema import Me


@pytest.fixture
def sam(workspace):
    me = Me(names=("Sam", "Sam Rivera"))
    return workspace._replace(settings=workspace.settings._replace(me=me))


@pytest.fixture
def pipe(sam):
    """Pipes text into capture, as Sam unless another workspace is given."""

    def run(text, workspace=sam, document_format=None):
        data = text.encode() if isinstance(text, str) else text
        return capture(workspace, [], io.BytesIO(data), document_format)

    return run


@pytest.fixture
def proposed(pipe):
    return lambda *args, **options: [made.proposal for made in pipe(*args, **options).candidates]


@pytest.fixture
def titles(proposed):
    return lambda *args, **options: [proposal.title for proposal in proposed(*args, **options)]
